// Resolves the names in JANI expressions, and types them.
//
// The engine's Markov chains have only scalar variables and no calls, so everything else is
// expanded here. An array becomes one variable for each element, a function is inlined at each
// call, and a transient variable is replaced by the expression for its current value. Nodes are
// counted against a limit, because expansion can grow exponentially.

#include "formats/jani/scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;
using syntax::Kind;
using Entry = Names::Entry;

Expr with_span(Expr value, const Span& span) {
  value.span = span;
  return value;
}

}  // namespace

Entry* Names::find(const std::string& name) const {
  const auto found = entries.find(name);
  if (found != entries.end()) {
    return found->second;
  }
  return outer == nullptr ? nullptr : outer->find(name);
}

Expr Scope::location_value(const Entry& variable, const Names::LocationValue& given) {
  const TransientValues defaults;
  Entries read;
  Expr value = as_declared(check(given.value, {given.names, &defaults, nullptr, &read}),
                           variable.declaration->at("type"));
  for (const Entry* other : read) {
    if (other->kind == Entry::Kind::transient) {
      throw InputError(
          given.value.span,
          fmt::format("the value that a location gives must not read a transient variable, as `{}`",
                      other->name()));
    }
  }
  return value;
}

void Scope::count(const Expr& value) {
  for_each_node(value, [&](const Expr& /*node*/) { ++nodes_; });
  if (nodes_ > limits::expression_nodes) {
    throw InputError(value.span, fmt::format("with its functions and arrays expanded, the model "
                                             "has more operators than the limit of {}",
                                             with_commas(limits::expression_nodes)));
  }
}

Expr Scope::copy_of(const Expr& value) {
  count(value);
  return value;
}

Expr Scope::condition(const syntax::Expr& written, const Context& context) {
  return convert(check(written, context), bool_type(), "a condition");
}

Expr Scope::number(const syntax::Expr& written, const Context& context) {
  return convert(check(written, context), real_type(), "this value");
}

Expr Scope::array_of(std::vector<Expr> elements, const Span& span) {
  if (elements.empty()) {
    throw InputError(span, "an empty array is not supported");
  }
  TypeRef type = elements.front().type;
  for (const Expr& element : elements) {
    type = common_type(type, element.type);
    if (!type) {
      throw InputError(element.span, "the elements of an array must be of one type and length");
    }
  }
  for (Expr& element : elements) {
    element = convert(std::move(element), type, "an element");
  }
  const TypeRef whole = container_type(TypeKind::array, type, std::ssize(elements), span);
  return {expr::Construct{}, whole, span, std::move(elements)};
}

Expr Scope::element(Expr array, Expr index, const Span& span) {
  if (!array.type->is(TypeKind::array)) {
    throw InputError(array.span, "this is no array");
  }
  index = assignable(std::move(index), int_type(), "an index");
  const Word known = known_value(index).value_or(-1);
  if (array.as<expr::Construct>() != nullptr && known >= 0 && known < array.type->length) {
    return with_span(std::move(array.operands[static_cast<std::size_t>(known)]), span);
  }
  const TypeRef type = array.type->element;
  return make_expr(expr::ElementOf{}, type, span, std::move(array), std::move(index));
}

Expr Scope::check(const syntax::Expr& written, const Context& context) {
  const DepthGuard guard(depth_, limits::expanded_depth, written.span);
  switch (written.kind) {
    case Kind::integer:
    case Kind::real:
      return copy_of(typed_number(written, arithmetic));
    case Kind::quoted:
      return check_label(written, context);
    case Kind::name:
      return with_span(check_name(written, context), written.span);
    case Kind::call:
      return check_call(written, context);
    case Kind::index:
      return element(check(written.operands[0], context), check(written.operands[1], context),
                     written.span);
    case Kind::list:
    case Kind::binder:
      return check_array(written, context);
    case Kind::field:
      return check_dotted_name(written, context);
    case Kind::unary:
    case Kind::binary:
    case Kind::conditional:
      return check_operator(written, context);
    default:
      throw InputError(written.span, "a value of one state is needed here");
  }
}

/// Records are not supported, so `a.b` in a property from the command line is a single name.
Expr Scope::check_dotted_name(const syntax::Expr& written, const Context& context) {
  return check({Kind::name, text_of(written), written.span}, context);
}

Expr Scope::check_operator(const syntax::Expr& written, const Context& context) {
  std::vector<Expr> operands;
  operands.reserve(written.operands.size());
  for (const syntax::Expr& operand : written.operands) {
    operands.push_back(check(operand, context));
    if (written.is(Kind::binary, "%")) {
      operands.back() = assignable(std::move(operands.back()), int_type(), "an operand of `%`");
    }
    // Within a function, only the chosen branch of a constant condition is expanded. This ends a
    // recursion whose depth depends only on constants.
    const std::optional<Word> decided =
        written.is(Kind::conditional) && operands.size() == 1 && !context.bound.empty()
            ? known_value(convert(operands[0], bool_type(), "a condition"))
            : std::nullopt;
    if (decided) {
      return check(written.operands[*decided != 0 ? 1 : 2], context);
    }
  }
  return typed_operator(written, std::move(operands), arithmetic);
}

Expr Scope::check_name(const syntax::Expr& written, const Context& context) {
  const std::string& name = written.text;
  if (const auto found = context.bound.find(name); found != context.bound.end()) {
    return copy_of(found->second);
  }
  if (name == "true" || name == "false") {
    return bool_literal(name == "true", written.span);
  }
  Entry* entry = context.names->find(name);
  if (entry == nullptr) {
    if (std::optional<Expr> value =
            context.names == &titles_ ? given_.undeclared({name, written.span}) : std::nullopt) {
      return std::move(*value);
    }
    std::vector<std::string> known;
    for (const Names* names = context.names; names != nullptr; names = names->outer) {
      std::ranges::transform(names->entries, std::back_inserter(known),
                             [](const auto& named) { return named.first; });
    }
    throw InputError(written.span, fmt::format("unknown name `{}`", name), suggest(name, known));
  }
  if (entry->kind == Entry::Kind::constant) {
    return constant_value(*entry);
  }
  if (context.read != nullptr) {
    context.read->insert(entry);
  }
  return entry->kind == Entry::Kind::transient ? transient_value(*entry, context)
                                               : with_writes(copy_of(*entry->value), context);
}

Expr Scope::check_label(const syntax::Expr& written, const Context& context) {
  if (written.text != "deadlock" && written.text != "init") {
    return with_span(check_name(written, context), written.span);
  }
  if (context.names != &titles_) {
    throw InputError(written.span, "this can be used only in a property");
  }
  return written.text == "init"
             ? is_initial(written.span, 0, model_.variables.size())
             : Expr{expr::Query{expr::Fact::deadlock}, bool_type(), written.span};
}

Expr Scope::is_initial(const Span& span, VariableId first, VariableId end) const {
  if (end - first > 1) {
    const VariableId middle = (first + end) / 2;
    return combined("and", is_initial(span, first, middle), is_initial(span, middle, end));
  }
  if (first == end) {
    return bool_literal(true, span);
  }
  const Variable& variable = model_.variables[first];
  return combined("==", {expr::Read{first}, variable.type, span},
                  {expr::Literal{variable.initial}, variable.type, span});
}

Expr Scope::transient_value(const Entry& entry, const Context& context) {
  if (context.transients != nullptr) {
    const auto found = context.transients->find(&entry);
    return copy_of(found == context.transients->end() ? *entry.value : found->second);
  }
  Expr value = copy_of(*entry.value);
  for (const Names::LocationValue& given : entry.location_values) {
    Expr own = location_value(entry, given);
    value = known_value(given.is_there) == 1
                ? std::move(own)
                : choice_of(given.is_there, std::move(own), std::move(value));
  }
  return value;
}

Expr Scope::with_writes(Expr cells, const Context& context) {
  if (context.written == nullptr) {
    return cells;
  }
  if (const auto* read = cells.as<expr::Read>()) {
    const auto found = context.written->find(read->variable);
    return found == context.written->end() ? std::move(cells) : copy_of(found->second);
  }
  for (Expr& cell : cells.operands) {
    cell = with_writes(std::move(cell), context);
  }
  return cells;
}

Expr Scope::check_array(const syntax::Expr& written, const Context& context) {
  std::vector<Expr> elements;
  if (written.is(Kind::list)) {
    std::ranges::transform(written.operands, std::back_inserter(elements),
                           [&](const syntax::Expr& own) { return check(own, context); });
    return array_of(std::move(elements), written.span);
  }
  const Word length =
      evaluate(assignable(check(written.operands[0], context), int_type(), "a length"), arithmetic);
  Context inner = context;
  for (Word at = 0; at < length; ++at) {
    inner.bound.insert_or_assign(written.text, int_literal(at, written.span));
    elements.push_back(copy_of(check(written.operands.back(), inner)));
  }
  return array_of(std::move(elements), written.span);
}

Expr Scope::expand_function(const syntax::Expr& call, std::vector<Expr> arguments,
                            const Context& context) {
  const std::string name = call.text.substr(call.text.starts_with('.') ? 1 : 0);
  Context inner{context.names, context.transients, context.written, context.read};
  while (inner.names != nullptr && !inner.names->functions.contains(name)) {
    inner.names = inner.names->outer;
  }
  if (inner.names == nullptr) {
    throw InputError(call.span, fmt::format("unknown function `{}`", name));
  }
  const Node& function = *inner.names->functions.at(name);
  const std::vector<Node>& parameters = function.list("parameters");
  require_argument_count(name, call.span, arguments.size(), parameters.size());
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    inner.bound.insert_or_assign(parameters[at].at("name").string(),
                                 as_declared(std::move(arguments[at]), parameters[at].at("type")));
  }
  if (depth_ > limits::expanded_depth / 2) {
    throw InputError(call.span, fmt::format("`{}` calls itself too deeply", name),
                     "a recursion must end after a number of calls that constants decide");
  }
  if (!bodies_.contains(&function)) {
    bodies_.emplace(&function, expression_of(function.at("body")));
  }
  return as_declared(check(bodies_.at(&function), inner), function.at("type"));
}

Expr Scope::check_call(const syntax::Expr& written, const Context& context) {
  std::vector<Expr> arguments;
  std::ranges::transform(written.operands, std::back_inserter(arguments),
                         [&](const syntax::Expr& own) { return check(own, context); });
  if (!is_builtin(written.text)) {
    return expand_function(written, std::move(arguments), context);
  }
  if (written.text == "sgn") {
    // The expansion of `sgn` contains its operand twice, so nested calls grow exponentially and
    // must be counted.
    std::ranges::for_each(arguments, [&](const Expr& argument) { count(argument); });
  }
  return builtin_call(written, std::move(arguments));
}

}  // namespace sosie::jani
