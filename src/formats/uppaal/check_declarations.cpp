// Type-checks the declarations of variables, types, functions and channel priorities. A constant
// initial value is evaluated while reading, and a scalar constant becomes a literal. Any other
// initial value becomes an assignment that runs at the start of each run.

#include <fmt/core.h>

#include <ranges>

#include "formats/uppaal/builtins.hpp"
#include "formats/uppaal/checker.hpp"
#include "formats/uppaal/constants.hpp"
#include "formats/uppaal/operators.hpp"
#include "model/effects.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::uppaal {
namespace {

/// Puts the values of an initialiser in the order of the type's fields or elements. The list must
/// have one value for each. A value without a name belongs to the field after that of the preceding
/// value.
std::vector<const syntax::Expr*> in_order_of_fields(const syntax::Expr& list, const Type& type) {
  std::vector<const syntax::Expr*> values(list.operands.size());
  std::size_t position = 0;
  for (const syntax::Expr& item : list.operands) {
    const bool is_named = item.is(syntax::Kind::named);
    if (is_named) {
      const auto field = std::ranges::find(type.fields, item.text, &Field::name);
      if (field == type.fields.end()) {
        throw InputError(item.span,
                         fmt::format("the type {} has no field `{}`", title_of(type), item.text));
      }
      position = static_cast<std::size_t>(field - type.fields.begin());
    }
    if (position == values.size() || values[position] != nullptr) {
      throw InputError(item.span, position == values.size() ? "there is no field after the last"
                                                            : "this field has a value already");
    }
    values[position++] = is_named ? item.operands.data() : &item;
  }
  return values;
}

}  // namespace

Expr Checker::initial_value(const syntax::Expr& written, const TypeRef& type) {
  const Span& span = written.span;
  if (type->device == Device::clock) {
    Expr clock{expr::Construct{}, type, span};
    std::ranges::transform(default_cells(*type), std::back_inserter(clock.operands),
                           [](Word cell) { return real_literal(as_real(cell), {}); });
    clock.operands[clock_cell::value] = as_double(check(written));
    return clock;
  }
  if (!written.is(syntax::Kind::list)) {
    return as_type(check(written), type, "the initial value");
  }
  const bool is_array = type->is(TypeKind::array);
  if (type->is_scalar() || type->device != Device::none) {
    throw InputError(span, fmt::format("braces cannot give a value of type {}", title_of(*type)));
  }
  const std::int64_t count = is_array ? type->length : std::ssize(type->fields);
  if (std::ssize(written.operands) != count) {
    throw InputError(span, fmt::format("this lists {}, but the {} has {}",
                                       counted(std::ssize(written.operands), "value"),
                                       is_array ? "array" : "struct", count));
  }
  Expr made{expr::Construct{}, type, span};
  for (const syntax::Expr* item : in_order_of_fields(written, *type)) {
    made.operands.push_back(
        initial_value(*item, is_array ? type->element : type->fields[made.operands.size()].type));
  }
  return made;
}

// `--set` also applies to a constant of a template, unless a global declaration has the same name.
std::optional<Expr> Checker::given_value(const Declarator& declarator, const TypeRef& type) {
  const Name& name = declarator.name;
  if (!type->is_scalar() || result_ ||
      (!owner_.empty() &&
       (global_.names.contains(name.text) || system_.names.contains(name.text)))) {
    return std::nullopt;
  }
  given_.declare(name.text);
  const std::optional<Word> value = given_.value_of(name, *type);
  if (!value) {
    return std::nullopt;
  }
  notes_.given[&declarator.initial.value()] = format_literal(*type, *value);
  return Expr{expr::Literal{*value}, type, name.span};
}

void Checker::define(const Declarator& declarator, const Declared& declared,
                     std::optional<Expr> initial, Block& init) {
  const Name& name = declarator.name;
  const TypeRef& type = declared.type;
  const bool is_known = initial && (declared.is_const || !result_) && is_constant(model_, *initial);
  if (result_ && !is_known) {
    if (type->holds_device) {
      throw InputError(name.span, "a function cannot have a clock or a channel of its own");
    }
    init.push_back({stmt::Declare{add_local(name, declared)}, declarator.span});
    // The engine initialises a local variable to zeros, so any other default needs an explicit
    // initial value.
    if (std::vector<Word> cells = default_cells(*type);
        !initial && std::ranges::count(cells, 0) != std::ssize(cells)) {
      initial = {expr::Read{add_variable(name, type, Storage::constant)}, type, {}};
      model_.variables.back().image = std::move(cells);
    }
    if (initial) {
      init.back().operands.push_back(std::move(*initial));
    }
    return;
  }
  cells_ += type->cells;
  if (cells_ > limits::state_cells) {
    throw InputError(name.span, fmt::format("the model's state is too large: the limit is {} cells",
                                            with_commas(limits::state_cells)));
  }
  std::vector<Word> image = is_known ? fold(*initial) : default_cells(*type);
  if (is_known) {
    require_in_range(*type, image.data(), initial->span);
  }
  const bool is_fixed = is_known && declared.is_const && !type->holds_device;
  Expr value{expr::Literal{image.front()}, type, name.span};
  if (!is_fixed || !type->is_scalar()) {
    const VariableId id = add_variable(name, type, is_fixed ? Storage::constant : Storage::shared);
    model_.variables[id].image = std::move(image);
    value.node = expr::Read{id};
  }
  if (initial && !is_known) {
    init.push_back(
        {stmt::Evaluate{},
         declarator.span,
         {make_expr(expr::Assign{}, type, declarator.span, value, std::move(*initial))}});
  }
  add_symbol(name, {.declared = {}, .value = std::move(value), .is_const = declared.is_const});
}

void Checker::declare_function(const Declaration& declaration) {
  const Name& name = declaration.names[0].name;
  if (result_) {
    throw InputError(name.span, "a function cannot be declared within another");
  }
  const Declared result = type_of(declaration.type);
  Function function{owner_ + name.text, name.span};
  function.result =
      result.type->is(TypeKind::nothing) ? result.type : type_of(result, declaration.names[0]).type;
  if (function.result->holds_device) {
    throw InputError(name.span, "a function cannot return a clock or a channel");
  }
  {
    Scope parameters{scope_, declaration.span};
    const ScopeGuard inside(*this, parameters);
    for (const Declaration& parameter : declaration.parameters) {
      const Declarator& declarator = parameter.names[0];
      const Declared declared = type_of(type_of(parameter.type), declarator);
      const bool is_reference = declarator.is_reference || declared.type->holds_device;
      function.parameters.push_back(
          add_local(declarator.name, declared, is_reference ? Storage::reference : Storage::local));
    }
    Scope body{scope_, declaration.span};
    const ScopeGuard within_body(*this, body);
    result_ = function.result;
    function_name_ = name.text;
    for (const Statement& statement : declaration.body) {
      add_statement(statement, function.body);
    }
    result_ = nullptr;
    function_name_.clear();
  }
  if (!function.result->is(TypeKind::nothing)) {
    function.body.push_back({stmt::Require{"this function has ended without a `return`"},
                             name.span,
                             {bool_literal(false, {})}});
  }
  function.effects = effects_of(model_, function);
  Expr signature{expr::Literal{}, function.result, name.span};
  model_.functions.push_back(std::move(function));
  add_symbol(name,
             {Symbol::Kind::function, {}, std::move(signature), true, model_.functions.size() - 1});
  call_if_special(name);
}

void Checker::require_global(const Span& span, std::string_view what) const {
  if (scope_ != &global_ && scope_ != &system_) {
    throw InputError(span, fmt::format("{} belongs among the global declarations", what));
  }
}

void Checker::declare_priorities(const Declaration& declaration) {
  require_global(declaration.span, "`chan priority`");
  if (std::exchange(has_channel_priorities_, true)) {
    throw InputError(declaration.span, "this is a second `chan priority`, but a system has one",
                     "list all channels in one, as in `chan priority a, b < default < c;`");
  }
  const auto is_default = [](const syntax::Expr& item) {
    return item.is(syntax::Kind::name, "default");
  };
  const auto has_default = [&](const Expressions& level) {
    return std::ranges::any_of(level, is_default);
  };
  const auto& levels = declaration.levels;
  const auto found = std::ranges::find_if(levels, has_default);
  int priority = found == levels.end() ? 0 : static_cast<int>(levels.begin() - found);
  for (const Expressions& level : levels) {
    for (const syntax::Expr& item : level | std::views::filter(std::not_fn(is_default))) {
      Expr channels = check(item);
      if (!holds_channel(*channels.type)) {
        throw InputError(item.span, "this is no channel");
      }
      fix_indices(channels, "a list of priorities");
      model_.network().channel_priorities.push_back({std::move(channels), priority});
    }
    ++priority;
  }
}

void Checker::declare(const Declaration& declaration, Block& init) {
  switch (declaration.kind) {
    case Declaration::Kind::function:
      return declare_function(declaration);
    case Declaration::Kind::instance:
      return declare_instance(declaration);
    case Declaration::Kind::priorities:
      return declare_priorities(declaration);
    case Declaration::Kind::hook:
      return declare_update_hook(declaration);
    default:
      break;
  }
  const Declared base = type_of(declaration.type);
  for (const Declarator& declarator : declaration.names) {
    const Declared declared = type_of(base, declarator);
    if (declaration.kind == Declaration::Kind::types) {
      add_symbol(declarator.name,
                 {Symbol::Kind::type, {}, {expr::Literal{}, declared.type, {}}, declared.is_const});
      continue;
    }
    if (declared.is_const && !declarator.initial) {
      throw InputError(declarator.name.span,
                       fmt::format("the constant `{}` has no value", declarator.name.text));
    }
    std::optional<Expr> initial =
        declared.is_const ? given_value(declarator, declared.type) : std::nullopt;
    if (!initial && declarator.initial) {
      initial = initial_value(*declarator.initial, declared.type);
    }
    define(declarator, declared, std::move(initial), init);
  }
}

}  // namespace sosie::uppaal
