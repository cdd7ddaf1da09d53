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
  for (std::size_t at = 0; at < written.operands.size(); ++at) {
    const syntax::Expr& item = written.operands[at];
    const bool is_named = item.is(syntax::Kind::named);
    if (is_named && (is_array || item.text != type->fields[at].name)) {
      throw InputError(item.span, fmt::format("`{}` is not the field in this position", item.text));
    }
    made.operands.push_back(initial_value(is_named ? item.operands[0] : item,
                                          is_array ? type->element : type->fields[at].type));
  }
  return made;
}

// The constant of a template can be set too, unless a global one has its name.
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
    // Lowering starts a variable at zeros.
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
  if (is_called_by_uppaal(name.text) && owner_.empty() && !declaration.body.empty()) {
    throw InputError(name.span,
                     fmt::format("UPPAAL calls `{}` by itself, which is not supported", name.text),
                     "give it another name, and call it in the updates of edges");
  }
  function.result =
      result.type->is(TypeKind::nothing) ? result.type : type_of(result, declaration.names[0]).type;
  if (function.result->holds_device) {
    throw InputError(name.span, "a function cannot return a clock or a channel");
  }
  {
    Scope parameters{scope_, declaration.span};
    const Inside inside(*this, parameters);
    for (const Declaration& parameter : declaration.parameters) {
      const Declarator& declarator = parameter.names[0];
      const Declared declared = type_of(type_of(parameter.type), declarator);
      const bool is_reference = declarator.is_reference || declared.type->holds_device;
      function.parameters.push_back(
          add_local(declarator.name, declared, is_reference ? Storage::reference : Storage::local));
    }
    Scope body{scope_, declaration.span};
    const Inside within_body(*this, body);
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
}

void Checker::declare_priorities(const Declaration& declaration) {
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
      model_.network.channel_priorities.push_back({std::move(channels), priority});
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
