// Resolves the names in PRISM expressions, and types them.
//
// Formulas and labels are macros, which are expanded at each use. A constant is evaluated at its
// first use and then remembered. A definition that is reached again during its own expansion is
// circular, which is an error. Nodes are counted against a limit, because expansion can grow
// exponentially.

#include "formats/prism/scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::prism {

using syntax::Kind;

void Renaming::then(const std::vector<Rename>& renames) {
  std::map<std::string, std::string>& stage = stages_.emplace_back();
  for (const auto& [from, to] : renames) {
    if (!stage.emplace(from.text, to.text).second) {
      throw InputError(from.span, fmt::format("`{}` is renamed twice", from.text));
    }
  }
}

const std::string& Renaming::apply(const std::string& name) const {
  const std::string* current = &name;
  for (const auto& stage : stages_) {
    if (const auto found = stage.find(*current); found != stage.end()) {
      current = &found->second;
    }
  }
  return *current;
}

Scope::Scope(const File& file, const Model& model, GivenConstants& given)
    : file_(file), model_(model), given_(given) {
  for (std::size_t index = 0; index < file.constants.size(); ++index) {
    declare(file.constants[index].name, Entry::Kind::constant, index);
    given.declare(file.constants[index].name.text);
  }
  for (std::size_t index = 0; index < file.formulas.size(); ++index) {
    declare(file.formulas[index].name, Entry::Kind::formula, index);
  }
  for (const Definition& label : file.labels) {
    const std::string& name = label.name.text;
    if (name == "deadlock" || name == "init" || !labels_.emplace(name, &label).second) {
      throw InputError(label.name.span, fmt::format("the label \"{}\" already exists", name));
    }
  }
}

void Scope::declare(const Name& name, Entry::Kind kind, std::size_t index) {
  if (name.text == "true" || name.text == "false") {
    throw InputError(name.span, fmt::format("`{}` is a keyword", name.text));
  }
  const auto [entry, is_new] = names_.emplace(name.text, Entry{kind, index, name.span});
  if (!is_new) {
    const Span& first = entry->second.span;
    throw InputError(name.span, fmt::format("`{}` is already declared at {}:{}", name.text,
                                            first.source->name, position_of(first).line));
  }
}

void Scope::declare_variable(const Name& name, VariableId variable) {
  declare(name, Entry::Kind::variable, variable);
}

VariableId Scope::variable_named(const Name& name) const {
  const auto found = names_.find(name.text);
  if (found == names_.end()) {
    refuse_unknown(name, {});
  }
  if (found->second.kind != Entry::Kind::variable) {
    throw InputError(name.span, fmt::format("`{}` is not a variable", name.text));
  }
  return found->second.index;
}

Expr Scope::check(const syntax::Expr& written, const Context& context) {
  const DepthGuard guard(depth_, limits::expanded_depth, written.span);
  if (++nodes_ > limits::expression_nodes) {
    throw InputError(written.span,
                     fmt::format("with its formulas and renamed modules expanded, the model has "
                                 "more operators than the limit of {}",
                                 with_commas(limits::expression_nodes)));
  }
  switch (written.kind) {
    case Kind::integer:
    case Kind::real:
      return typed_number(written, Arithmetic::prism);
    case Kind::name:
      return check_name(written, context);
    case Kind::quoted:
      return check_label(written, context);
    case Kind::call:
      return check_call(written, context);
    case Kind::unary:
    case Kind::binary:
    case Kind::conditional: {
      std::vector<Expr> operands;
      operands.reserve(written.operands.size());
      for (const syntax::Expr& operand : written.operands) {
        operands.push_back(check(operand, context));
      }
      return typed_operator(written, std::move(operands), Arithmetic::prism);
    }
    default:
      throw InputError(written.span, "a value of one state is needed here");
  }
}

Word Scope::constant(const syntax::Expr& written, const Context& context, const TypeRef& type,
                     std::string_view role) {
  return evaluate(convert(check(written, context), type, role), Arithmetic::prism);
}

Expr Scope::check_name(const syntax::Expr& written, const Context& context) {
  if (written.text == "true" || written.text == "false") {
    return bool_literal(written.text == "true", written.span);
  }
  // A formula is expanded first, and the renaming then applies to the names inside it.
  const auto as_written = names_.find(written.text);
  const bool is_formula =
      as_written != names_.end() && as_written->second.kind == Entry::Kind::formula;
  const bool is_renamed = context.renaming != nullptr && !is_formula;
  const Name name{is_renamed ? context.renaming->apply(written.text) : written.text, written.span};
  const auto found = names_.find(name.text);
  if (found == names_.end()) {
    if (std::optional<Expr> value = context.in_property ? given_.undeclared(name) : std::nullopt) {
      return std::move(*value);
    }
    refuse_unknown(name, context);
  }
  const std::size_t index = found->second.index;
  if (found->second.kind == Entry::Kind::variable) {
    return {expr::Read{index}, model_.variables[index].type, written.span};
  }
  if (name.text != written.text) {
    renamed_uses_.push_back({written.span, found->second.span});
  }
  if (found->second.kind == Entry::Kind::constant) {
    return {expr::Literal{constant_value(index)}, file_.constants[index].type, written.span};
  }
  return expand(name, file_.formulas[index].value,
                {is_formula ? context.renaming : nullptr, context.in_property});
}

Expr Scope::expand(const Name& name, const syntax::Expr& value, const Context& context) {
  if (!expanding_.insert(&value).second) {
    throw InputError(name.span, fmt::format("`{}` is defined in terms of itself", name.text));
  }
  try {
    Expr checked = check(value, context);
    expanding_.erase(&value);
    expanded_.insert(&value);
    return checked;
  } catch (...) {
    expanding_.erase(&value);  // the reader is used again after a refused property
    throw;
  }
}

Word Scope::constant_value(std::size_t index) {
  if (const auto known = constant_values_.find(index); known != constant_values_.end()) {
    return known->second;
  }
  const auto& [name, type, written] = file_.constants[index];
  std::optional<Word> value = given_.value_of(name, *type);
  if (value && type->is(TypeKind::integer) && *value != static_cast<std::int32_t>(*value)) {
    throw InputError(name.span, describe_fault(Op::fit_int32, false, *value, 0));
  }
  if (!value) {
    if (!written) {
      refuse_undefined(name);
    }
    const std::string role = fmt::format("the constant `{}`", name.text);
    value = evaluate(convert(expand(name, *written, {}), type, role), Arithmetic::prism);
  }
  return constant_values_[index] = *value;
}

void Scope::refuse_undefined(const Name& name) const {
  if (tolerates_undefined_) {
    throw Undefined{};
  }
  std::vector<Name> missing = {name};
  for (const ConstantSyntax& other : file_.constants) {
    if (!other.value && given_.text_of(other.name.text) == nullptr &&
        other.name.text != name.text && other.name.span.source == name.span.source) {
      missing.push_back(other.name);
    }
  }
  refuse_undefined_constants(missing);
}

void Scope::refuse_unknown(const Name& name, const Context& context) const {
  std::vector<std::string> known;
  known.reserve(names_.size());
  for (const auto& entry : names_) {
    known.push_back(entry.first);
  }
  std::string hint = suggest(name.text, known);
  if (labels_.contains(name.text)) {
    hint = fmt::format("a label is written in double quotes: '\"{}\"' in a shell", name.text);
  } else if (hint.empty() && context.in_property) {
    hint = fmt::format("if it is a constant, add --set {}=VALUE", name.text);
  }
  throw InputError(name.span, fmt::format("unknown name `{}`", name.text), hint);
}

Expr Scope::check_label(const syntax::Expr& written, const Context& context) {
  if (!context.in_property) {
    throw InputError(written.span, "a label can be used only in properties; use a formula");
  }
  if (written.text == "deadlock") {
    return {expr::Query{expr::Fact::deadlock}, bool_type(), written.span};
  }
  if (written.text == "init") {
    nodes_ += 4 * std::ssize(model_.variables);
    return is_initial_state(written.span, 0, model_.variables.size());
  }
  const auto found = labels_.find(written.text);
  if (found == labels_.end()) {
    const bool is_property = std::ranges::find(file_.properties, written.text,
                                               &StoredProperty::name) != file_.properties.end();
    if (is_property || file_.query_labels.contains(written.text)) {
      throw InputError(
          written.span,
          fmt::format("\"{}\" is itself a property, and one inside another is not supported",
                      written.text));
    }
    std::vector<std::string> known = {"deadlock", "init"};
    for (const auto& label : labels_) {
      known.push_back(label.first);
    }
    throw InputError(written.span, fmt::format("unknown label \"{}\"", written.text),
                     fmt::format("the labels are \"{:.300}\"", join(known, "\", \"")));
  }
  return convert(expand(found->second->name, found->second->value, context), bool_type(),
                 "a label");
}

Expr Scope::is_initial_state(const Span& span, std::size_t first, std::size_t end) const {
  if (first == end) {
    return bool_literal(true, span);
  }
  if (end - first == 1) {
    const Variable& variable = model_.variables[first];
    return make_expr(expr::Operation{Op::equal}, bool_type(), span,
                     Expr{expr::Read{first}, variable.type, span},
                     Expr{expr::Literal{variable.initial}, variable.type, span});
  }
  const std::size_t middle = (first + end) / 2;
  return make_expr(expr::Operation{Op::both}, bool_type(), span,
                   is_initial_state(span, first, middle), is_initial_state(span, middle, end));
}

Expr Scope::check_call(const syntax::Expr& written, const Context& context) {
  // Old files write `func(floor, x)`.
  const bool is_old_style =
      written.text == "func" && !written.operands.empty() && written.operands[0].is(Kind::name);
  const std::string& written_name = is_old_style ? written.operands[0].text : written.text;
  const std::string& name =
      context.renaming != nullptr ? context.renaming->apply(written_name) : written_name;
  if (!is_math_function(name)) {
    throw InputError(written.span, fmt::format("unknown function `{}`", name),
                     suggest(name, math_function_names()));
  }
  std::vector<Expr> arguments;
  for (std::size_t at = is_old_style ? 1 : 0; at < written.operands.size(); ++at) {
    arguments.push_back(check(written.operands[at], context));
  }
  return typed_math_call(name, written.span, std::move(arguments));
}

void Scope::require_no_formula(const Name& renamed) const {
  const auto found = names_.find(renamed.text);
  if (found != names_.end() && found->second.kind == Entry::Kind::formula) {
    throw InputError(renamed.span, fmt::format("the formula `{}` cannot be renamed", renamed.text),
                     "formulas are expanded first; rename the names inside it");
  }
}

bool Scope::attempt(const std::function<void()>& work) {
  bool is_defined = true;
  tolerates_undefined_ = true;
  try {
    work();
  } catch (const Undefined&) {
    is_defined = false;
  }
  tolerates_undefined_ = false;
  return is_defined;
}

void Scope::evaluate_constants() {
  for (std::size_t index = 0; index < file_.constants.size(); ++index) {
    if (!is_skipped(file_.constants[index].name)) {
      attempt([&] { constant_value(index); });
    }
  }
}

void Scope::check_unused() {
  for (const Definition& formula : file_.formulas) {
    if (!expanded_.contains(&formula.value) && !is_skipped(formula.name)) {
      attempt([&] { expand(formula.name, formula.value, {nullptr, true}); });
    }
  }
  for (const Definition& label : file_.labels) {
    if (!is_skipped(label.name)) {
      attempt([&] { check({Kind::quoted, label.name.text, label.name.span}, {nullptr, true}); });
    }
  }
  for (const RewardsSyntax& rewards : file_.rewards) {
    for (const RewardItemSyntax& item : rewards.items) {
      attempt([&] { convert(check(item.guard, {}), bool_type(), "a guard"); });
      attempt([&] { require_number(check(item.value, {}), "a reward"); });
    }
  }
}

}  // namespace sosie::prism
