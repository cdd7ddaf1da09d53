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

/// Evaluates a constant scalar or array to literals.
Expr folded(Expr value) {
  if (value.as<expr::Construct>() == nullptr) {
    return {expr::Literal{evaluate(value, arithmetic)}, value.type, value.span};
  }
  for (Expr& element : value.operands) {
    element = folded(std::move(element));
  }
  return value;
}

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

Entry& Scope::declare(Entry entry, Names& names) {
  const Node& name = entry.declaration->at("name");
  Entry& kept = entries_.emplace_back(std::move(entry));
  if (!names.entries.emplace(name.string(), &kept).second) {
    throw InputError(name.span, fmt::format("`{}` is already declared", name.text));
  }
  return kept;
}

void Scope::declare_constants(const std::vector<Node>& declarations) {
  for (const Node& declaration : declarations) {
    declaration.allow_only({"name", "type", "value"});
    declare({Entry::Kind::constant, &declaration}, globals_);
  }
  for (const Node& declaration : declarations) {
    given_.declare(setting_for(declaration.at("name").text));
  }
}

/// The name under which `--set` finds a constant. Dots are replaced, because there a name with a
/// dot means an attribute.
std::string Scope::setting_for(const std::string& constant) const {
  std::string setting = replace_all(constant, '.', "_");
  const auto is_constant = [&](const std::string& name) {
    const Entry* entry = globals_.find(name);
    return entry != nullptr && entry->kind == Entry::Kind::constant;
  };
  while (setting != constant && is_constant(setting)) {
    setting += '_';
  }
  return setting;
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
    return assignable(std::move(value), scalar_type(type), "this value");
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
  // A `Range` holds doubles, so the default bounds of an int must be ones that a double holds
  // exactly.
  const double widest = initial.type->holds_real ? std::numeric_limits<double>::max() : 0x1p52;
  const auto bound = [&](const char* name, double otherwise) {
    const Node* written = type.find(name);
    return written == nullptr
               ? otherwise
               : as_real(evaluate(number(expression_of(*written), {&globals_}), arithmetic));
  };
  const Range range{bound("lower-bound", -widest), bound("upper-bound", widest)};
  // The bounds of an int need not be whole numbers. Adding 0 turns -0 into 0.
  return initial.type->holds_real ? range
                                  : Range{std::ceil(range.low) + 0.0, std::floor(range.high)};
}

void Scope::require_in_range(const Expr& value, const Node& type, const std::string& title) {
  if (is_array_type(type)) {
    std::ranges::for_each(value.operands,
                          [&](const Expr& own) { require_in_range(own, type.at("base"), title); });
    return;
  }
  const Word word = evaluate(value, arithmetic);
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
  model_.variables.push_back({title, initial.span, initial.type, Storage::shared,
                              range_of(type, initial), evaluate(initial, arithmetic)});
  return {expr::Read{model_.variables.size() - 1}, initial.type, initial.span};
}

void Scope::declare_variable(const Node& declaration, const syntax::Expr& initial, Names& names,
                             const std::string& title) {
  declaration.allow_only({"name", "type", "transient", "initial-value"});
  const Node& type = declaration.at("type");
  Expr value = folded(as_declared(check(initial, {&names}), type));
  require_in_range(value, type, title);
  const bool is_transient = declaration.flag("transient");
  Entry& entry =
      declare({is_transient ? Entry::Kind::transient : Entry::Kind::variable, &declaration,
               is_transient ? std::move(value) : cells_for(value, type, title)},
              names);
  titles_.entries.emplace(title, &entry);
}

std::vector<Requirement> Scope::bounds_on(const Expr& value, const Entry& variable) {
  const Node* type = &variable.declaration->at("type");
  while (is_array_type(*type)) {
    type = &type->at("base");
  }
  std::vector<Requirement> requirements;
  if (!type->is(Node::Kind::object)) {
    return requirements;
  }
  if (value.type->is(TypeKind::array)) {
    for (Word at = 0; at < value.type->length; ++at) {
      const Expr own = element(copy_of(value), int_literal(at, value.span), value.span);
      std::ranges::move(bounds_on(own, variable), std::back_inserter(requirements));
    }
    return requirements;
  }
  const auto [low, high] = range_of(*type, value);
  requirements.push_back(
      {combined("and", combined(">=", copy_of(value), real_literal(low, value.span)),
                combined("<=", copy_of(value), real_literal(high, value.span))),
       fmt::format("this value is out of the range of `{}`, [{}..{}]", variable.name(), low,
                   high)});
  return requirements;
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

Expr Scope::add_counter(const std::string& title, const Span& span, Word count, Word initial) {
  model_.variables.push_back(
      {title, span, int_type(), Storage::shared, {0, static_cast<double>(count - 1)}, initial});
  Expr read{expr::Read{model_.variables.size() - 1}, int_type(), span};
  titles_.entries.emplace(title,
                          &entries_.emplace_back(Entry{Entry::Kind::variable, nullptr, read}));
  return read;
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

/// A constant is evaluated at its first use, since a file may give no value to constants that only
/// other properties need.
Expr Scope::constant_value(Entry& entry) {
  if (!entry.value) {
    const Node& type = entry.declaration->at("type");
    const Name name{setting_for(entry.name()), entry.declaration->at("name").span};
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
