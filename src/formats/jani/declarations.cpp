// The part of `Scope` that declares constants, functions and variables, and fits values to their
// declared types and bounds. An array becomes one variable for each element.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/common/typing.hpp"
#include "formats/jani/scope.hpp"
#include "support/text.hpp"

namespace sosie::jani {
namespace {

using json::Node;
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

}  // namespace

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

Expr Scope::add_counter(const std::string& title, const Span& span, Word count, Word initial) {
  model_.variables.push_back(
      {title, span, int_type(), Storage::shared, {0, static_cast<double>(count - 1)}, initial});
  Expr read{expr::Read{model_.variables.size() - 1}, int_type(), span};
  titles_.entries.emplace(title,
                          &entries_.emplace_back(Entry{Entry::Kind::variable, nullptr, read}));
  return read;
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

}  // namespace sosie::jani
