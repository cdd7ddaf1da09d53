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

constexpr Arithmetic rules = Arithmetic::prism;

bool is_array_type(const Node& type) {
  return type.is(Node::Kind::object) && type.at("kind").string() == "array";
}

const TypeRef& scalar_type(const Node& type) {
  const Node& name =
      type.is(Node::Kind::object) && type.at("kind").string() == "bounded" ? type.at("base") : type;
  const std::string& text = name.is(Node::Kind::object) ? name.at("kind").string() : name.string();
  if (text != "bool" && text != "int" && text != "real") {
    throw InputError(name.span, fmt::format("the type `{}` is not supported here", text));
  }
  if (text == "bool") {
    return bool_type();
  }
  return text == "int" ? int_type() : real_type();
}

Expr array_of(std::vector<Expr> elements, const Span& span) {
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

/// With literals for all of its scalars.
Expr folded(Expr value) {
  if (value.as<expr::Construct>() == nullptr) {
    return {expr::Literal{evaluate(value, rules)}, value.type, value.span};
  }
  for (Expr& element : value.operands) {
    element = folded(std::move(element));
  }
  return value;
}

Expr placed(Expr value, const Span& span) {
  value.span = span;
  return value;
}

Expr call_of(const char* function, Expr argument) {
  const Span span = argument.span;
  std::vector<Expr> arguments;
  arguments.push_back(std::move(argument));
  return typed_math_call(function, span, std::move(arguments));
}

}  // namespace

Expr combined(const char* op, Expr left, Expr right) {
  const syntax::Expr written{Kind::binary, op, right.span};
  std::vector<Expr> operands;
  operands.push_back(std::move(left));
  operands.push_back(std::move(right));
  return typed_operator(written, std::move(operands), rules);
}

Expr choice_of(Expr condition, Expr if_true, Expr if_false) {
  const syntax::Expr written{Kind::conditional, "", if_true.span};
  std::vector<Expr> operands;
  operands.push_back(std::move(condition));
  operands.push_back(std::move(if_true));
  operands.push_back(std::move(if_false));
  return typed_operator(written, std::move(operands), rules);
}

std::optional<Word> known_value(const Expr& value) {
  try {
    return find_non_constant(value) == nullptr ? std::optional(evaluate(value, rules))
                                               : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // it is a fault only if a run gets there
  }
}

Entry* Names::find(const std::string& name) const {
  const auto found = entries.find(name);
  if (found != entries.end()) {
    return found->second;
  }
  return outer == nullptr ? nullptr : outer->find(name);
}

Entry& Scope::declare(Entry entry, Names& names) {
  const Node& name = entry.declaration->at("name");
  Entry& kept = entries_.emplace_back(std::move(entry));
  if (!names.entries.emplace(name.string(), &kept).second) {
    throw InputError(name.span, fmt::format("`{}` is already declared", name.text));
  }
  return kept;
}

void Scope::declare_constant(const Node& declaration) {
  declaration.allow_only({"name", "type", "value"});
  declare({Entry::Kind::constant, &declaration}, globals_);
  given_.declare(declaration.at("name").text);
}

void Scope::declare_function(const Node& declaration, Names& names) {
  declaration.allow_only({"name", "type", "parameters", "body"});
  const Node& name = declaration.at("name");
  if (!names.functions.emplace(name.string(), &declaration).second) {
    throw InputError(name.span, fmt::format("there is already a function `{}`", name.text));
  }
}

Expr Scope::as_declared(Expr value, const Node& type) {
  if (!is_array_type(type)) {
    return convert(std::move(value), scalar_type(type), "this value");
  }
  if (!value.type->is(TypeKind::array)) {
    throw InputError(value.span, "an array is needed here");
  }
  std::vector<Expr> elements;
  elements.reserve(static_cast<std::size_t>(value.type->length));
  for (std::int64_t at = 0; at < value.type->length; ++at) {
    Expr own = value.as<expr::Construct>() != nullptr
                   ? std::move(value.operands[elements.size()])
                   : element(copy_of(value), int_literal(at, value.span), value.span);
    elements.push_back(as_declared(std::move(own), type.at("base")));
  }
  return array_of(std::move(elements), value.span);
}

Range Scope::range_of(const Node& type, const Expr& initial) {
  if (!type.is(Node::Kind::object)) {
    return initial.type->is(TypeKind::boolean) ? Range{0, 1} : Range{};
  }
  type.allow_only({"kind", "base", "lower-bound", "upper-bound"});
  const double widest = initial.type->holds_real ? std::numeric_limits<double>::max() : 0x1p31;
  const auto bound = [&](const char* name, double otherwise) {
    const Node* written = type.find(name);
    return written == nullptr
               ? otherwise
               : as_real(evaluate(number(expression_of(*written), {&globals_}), rules));
  };
  return {bound("lower-bound", -widest), bound("upper-bound", widest)};
}

void Scope::require_in_range(const Expr& value, const Node& type, const std::string& title) {
  if (is_array_type(type)) {
    std::ranges::for_each(value.operands,
                          [&](const Expr& own) { require_in_range(own, type.at("base"), title); });
    return;
  }
  const Word word = evaluate(value, rules);
  const Range range = range_of(type, value);
  if (!range.contains(value.type->holds_real ? as_real(word) : static_cast<double>(word))) {
    throw InputError(value.span,
                     fmt::format("the value {} of `{}` is out of its range [{}..{}]",
                                 format_value(*value.type, word), title, range.low, range.high));
  }
}

Expr Scope::cells_for(const Expr& initial, const Node& type, const std::string& title) {
  if (is_array_type(type)) {
    std::vector<Expr> cells;
    cells.reserve(initial.operands.size());
    for (const Expr& own : initial.operands) {
      cells.push_back(cells_for(own, type.at("base"), fmt::format("{}[{}]", title, cells.size())));
    }
    return array_of(std::move(cells), initial.span);
  }
  require_in_range(initial, type, title);
  model_.variables.push_back({title, initial.span, initial.type, Storage::shared,
                              range_of(type, initial), evaluate(initial, rules)});
  return {expr::Read{model_.variables.size() - 1}, initial.type, initial.span};
}

void Scope::declare_variable(const Node& declaration, Names& names, const std::string& title) {
  declaration.allow_only({"name", "type", "transient", "initial-value"});
  const Node& type = declaration.at("type");
  const Node* written = declaration.find("initial-value");
  if (written == nullptr) {
    throw InputError(
        declaration.at("name").span,
        fmt::format("multiple initial states are not supported, and `{}` has no `initial-value`",
                    title));
  }
  Expr value = folded(as_declared(check(expression_of(*written), {&names}), type));
  const bool is_transient = declaration.flag("transient");
  Entry& entry =
      declare({is_transient ? Entry::Kind::transient : Entry::Kind::variable, &declaration,
               is_transient ? std::move(value) : cells_for(value, type, title)},
              names);
  titles_.entries.emplace(title, &entry);
}

Expr Scope::add_counter(const std::string& title, const Span& span, Word count, Word initial) {
  model_.variables.push_back(
      {title, span, int_type(), Storage::shared, {0, static_cast<double>(count - 1)}, initial});
  Expr read{expr::Read{model_.variables.size() - 1}, int_type(), span};
  if (globals_.find(title) == nullptr) {
    titles_.entries.emplace(title,
                            &entries_.emplace_back(Entry{Entry::Kind::variable, nullptr, read}));
  }
  return read;
}

Expr Scope::copy_of(const Expr& value) {
  for_each_node(value, [&](const Expr& /*node*/) { ++nodes_; });
  if (nodes_ > limits::expression_nodes) {
    throw InputError(value.span, fmt::format("with its functions and arrays expanded, the model "
                                             "has more operators than the limit of {}",
                                             with_commas(limits::expression_nodes)));
  }
  return value;
}

Expr Scope::condition(const syntax::Expr& written, const Context& context) {
  return convert(check(written, context), bool_type(), "a condition");
}

Expr Scope::number(const syntax::Expr& written, const Context& context) {
  return convert(check(written, context), real_type(), "this value");
}

Expr Scope::element(Expr array, Expr index, const Span& span) {
  if (!array.type->is(TypeKind::array)) {
    throw InputError(array.span, "this is no array");
  }
  index = convert(std::move(index), int_type(), "an index");
  const Word known = known_value(index).value_or(-1);
  if (array.as<expr::Construct>() != nullptr && known >= 0 && known < array.type->length) {
    return placed(std::move(array.operands[static_cast<std::size_t>(known)]), span);
  }
  const TypeRef type = array.type->element;
  return make_expr(expr::ElementOf{}, type, span, std::move(array), std::move(index));
}

Expr Scope::check(const syntax::Expr& written, const Context& context) {
  const DepthGuard guard(depth_, limits::expanded_depth, written.span);
  switch (written.kind) {
    case Kind::integer:
    case Kind::real:
      return copy_of(typed_number(written, rules));
    case Kind::quoted:
      return check_label(written, context);
    case Kind::name:
      return placed(check_name(written, context), written.span);
    case Kind::call:
      return check_call(written, context);
    case Kind::index:
      return element(check(written.operands[0], context), check(written.operands[1], context),
                     written.span);
    case Kind::list:
    case Kind::binder:
      return check_array(written, context);
    case Kind::unary:
    case Kind::binary:
    case Kind::conditional:
      break;
    default:
      throw InputError(written.span, "a value of one state is needed here");
  }
  std::vector<Expr> operands;
  operands.reserve(written.operands.size());
  for (const syntax::Expr& operand : written.operands) {
    operands.push_back(check(operand, context));
    // This ends a recursion over constants.
    const std::optional<Word> decided =
        written.is(Kind::conditional) && operands.size() == 1 && !context.bound.empty()
            ? known_value(convert(operands[0], bool_type(), "a condition"))
            : std::nullopt;
    if (decided) {
      return check(written.operands[*decided != 0 ? 1 : 2], context);
    }
  }
  return typed_operator(written, std::move(operands), rules);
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
  return entry->kind == Entry::Kind::transient ? transient_value(*entry, context)
                                               : with_writes(copy_of(*entry->value), context);
}

Expr Scope::check_label(const syntax::Expr& written, const Context& context) {
  if (written.text != "deadlock" && written.text != "init") {
    return placed(check_name(written, context), written.span);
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

/// Only when it is used, since a file may leave those of other properties open.
Expr Scope::constant_value(Entry& entry) {
  if (!entry.value) {
    const Node& type = entry.declaration->at("type");
    const Name name{entry.declaration->at("name").text, entry.declaration->at("name").span};
    const Node* written = entry.declaration->find("value");
    const bool is_given = given_.text_of(name.text) != nullptr;
    if (!is_given && written == nullptr) {
      refuse_undefined_constants({name});
    }
    Expr value = is_given
                     ? Expr{expr::Literal{given_.value_of(name, *scalar_type(type)).value_or(0)},
                            scalar_type(type), name.span}
                     : folded(as_declared(check(expression_of(*written), {&globals_}), type));
    require_in_range(value, type, name.text);
    entry.value = std::move(value);
  }
  return copy_of(*entry.value);
}

Expr Scope::transient_value(const Entry& entry, const Context& context) {
  if (context.transients_read != nullptr) {
    context.transients_read->insert(&entry);
  }
  if (context.transients != nullptr) {
    const auto found = context.transients->find(&entry);
    return copy_of(found == context.transients->end() ? *entry.value : found->second);
  }
  const TransientValues defaults;
  Expr value = copy_of(*entry.value);
  for (const auto& [is_there, written, names] : entry.location_values) {
    Expr own = as_declared(check(written, {names, &defaults}), entry.declaration->at("type"));
    value = known_value(is_there) == 1 ? std::move(own)
                                       : choice_of(is_there, std::move(own), std::move(value));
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
      evaluate(convert(check(written.operands[0], context), int_type(), "a length"), rules);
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
  Context inner{context.names, context.transients, context.written, context.transients_read};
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
  return as_declared(check(expression_of(function.at("body")), inner), function.at("type"));
}

Expr Scope::check_call(const syntax::Expr& written, const Context& context) {
  std::vector<Expr> arguments;
  std::ranges::transform(written.operands, std::back_inserter(arguments),
                         [&](const syntax::Expr& own) { return check(own, context); });
  if (written.text == "pow" && arguments.size() == 2 && known_value(arguments[1]).value_or(0) < 0) {
    arguments[0] = convert(std::move(arguments[0]), real_type(), "the base");
  }
  if (is_math_function(written.text)) {
    return typed_math_call(written.text, written.span, std::move(arguments));
  }
  if ((written.text != "sgn" && written.text != "trc") || arguments.size() != 1) {
    return expand_function(written, std::move(arguments), context);
  }
  const Expr& value = arguments[0];
  const auto integer = [&](Word word) { return int_literal(word, written.span); };
  Expr is_negative = combined("<", copy_of(value), integer(0));
  if (written.text == "trc") {
    return choice_of(std::move(is_negative), call_of("ceil", copy_of(value)),
                     call_of("floor", copy_of(value)));
  }
  return choice_of(std::move(is_negative), integer(-1),
                   choice_of(combined(">", value, integer(0)), integer(1), integer(0)));
}

}  // namespace sosie::jani
