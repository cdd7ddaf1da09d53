// Finds the members for which a condition has its value, by a descent through the condition. It
// follows the operands of `and` and `or` that have the value of the whole, the elements that refute
// an `all` or satisfy an `any`, and in a comparison those that attain an extreme or tip a count.
// The values of the parts come from replays, so they are exactly those that the goal has seen.

#include "subjects/model/violation_members.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace sosie::subjects {
namespace {

using expr::Fold;

/// After so many replays, the descent names only what needs none.
constexpr int most_descent_replays = 50;
constexpr std::size_t scalars_in_a_replay = 20'000;
/// All members that break a goal are named, but the reasons are sought only for the first few.
constexpr std::size_t most_descended_terms = 8;
constexpr std::size_t most_reasons = 16;

template <typename Predicate>
bool has_part(const Expr& root, const Predicate& is_wanted) {
  return is_wanted(root) || std::ranges::any_of(root.operands, [&](const Expr& operand) {
           return has_part(operand, is_wanted);
         });
}

/// The result of a call, if its function is one `return`.
std::optional<Expr> inlined(const Expr& value, const Model& model) {
  const auto* call = value.as<expr::Call>();
  if (call == nullptr) {
    return std::nullopt;
  }
  const Function& function = model.functions[call->function];
  if (function.body.size() != 1 || function.body[0].as<stmt::Return>() == nullptr) {
    return std::nullopt;
  }
  Expr result = function.body[0].operands.at(0);
  for (std::size_t at = 0; at < function.parameters.size(); ++at) {
    result = substituted(std::move(result), function.parameters[at], value.operands[at]);
  }
  return result;
}

/// Adds the constituents that the value reads or passes on, outside its aggregates.
void add_constituents(const Expr& value, std::vector<Expr>& found) {
  if (value.type->is(TypeKind::constituent)) {
    found.push_back(value);
  } else if (value.as<expr::Aggregate>() == nullptr) {
    for (const Expr& operand : value.operands) {
      if (operand.as<expr::Members>() == nullptr) {
        add_constituents(operand, found);
      }
    }
  }
}

double number_in(Word word, const Type& type) {
  return type.is(TypeKind::real) ? as_real(word) : static_cast<double>(word);
}

Expr guarded(Expr condition, Expr value) {
  const Span span = value.span;
  const TypeRef type = value.type;
  return make_expr(expr::Conditional{}, type, span, std::move(condition), std::move(value),
                   Expr{expr::Literal{0}, type, span});
}

}  // namespace

Expr element_of(const Expr& domain, Word element) {
  if (const auto* members = domain.as<expr::Members>()) {
    return make_expr(expr::Instance{members->group}, domain.type, domain.span,
                     int_literal(element, domain.span));
  }
  return {expr::Literal{element}, domain.type, domain.span};
}

Expr substituted(Expr expression, VariableId variable, const Expr& value) {
  if (const auto* read = expression.as<expr::Read>();
      read != nullptr && read->variable == variable) {
    return value;
  }
  for (Expr& operand : expression.operands) {
    operand = substituted(std::move(operand), variable, value);
  }
  // With this, `truck[t.index - 1]` gets a constant index.
  const auto* query = expression.as<expr::Query>();
  if (query != nullptr && query->fact == expr::Fact::index_of &&
      expression.operands[0].as<expr::Instance>() != nullptr) {
    return expression.operands[0].operands[0];
  }
  return expression;
}

void ViolationMembers::add_element(const Binder& binder, Word element) {
  name(binder.variable, element_of(binder.domain, element), {});
}

void ViolationMembers::add_condition(const Expr& condition, bool holds, double time,
                                     bool has_member) {
  descend(condition, holds, {time, has_member});
}

void ViolationMembers::add_number(const Expr& number, bool is_too_high, double time) {
  descend_number(number, is_too_high, {time, false});
}

std::optional<std::vector<Word>> ViolationMembers::values_of(std::vector<Expr> scalars,
                                                             const Context& context) {
  if (!scalars.empty() && ++replays_made_ > most_descent_replays) {
    return std::nullopt;
  }
  std::vector<Word> all;
  for (std::size_t first = 0; first < scalars.size(); first += scalars_in_a_replay) {
    const std::span part =
        std::span(scalars).subspan(first, std::min(scalars_in_a_replay, scalars.size() - first));
    const std::optional<std::vector<Word>> values = replays_.values_at(
        {std::make_move_iterator(part.begin()), std::make_move_iterator(part.end())}, context.time);
    if (!values) {
      return std::nullopt;
    }
    all.insert(all.end(), values->begin(), values->end());
  }
  return all;
}

void ViolationMembers::descend(const Expr& condition, bool holds, const Context& context) {
  const bool may_name = has_part(condition, [&](const Expr& part) {
    return part.as<expr::Aggregate>() != nullptr || part.as<expr::Call>() != nullptr ||
           (!context.has_member && part.type->is(TypeKind::constituent));
  });
  const auto* operation = may_name ? condition.as<expr::Operation>() : nullptr;
  const auto* aggregate = condition.as<expr::Aggregate>();
  const auto is_among = [&](Op first, Op last) {
    return operation != nullptr && operation->op >= first && operation->op <= last;
  };
  if (const std::optional<Expr> result = inlined(condition, model_)) {
    descend(*result, holds, context);
  } else if (is_among(Op::logical_not, Op::logical_not)) {
    descend(condition.operands[0], !holds, context);
  } else if (is_among(Op::both, Op::either)) {
    descend_connective(condition, holds, context);
  } else if (is_among(Op::less, Op::not_equal) && condition.operands[0].type->is_number()) {
    descend_comparison(condition, holds, context);
  } else if (aggregate != nullptr &&
             (aggregate->fold == Fold::all || aggregate->fold == Fold::any)) {
    // If every element has a part in the value, only a filter singles some out.
    const bool is_due_to_some = holds == (aggregate->fold == Fold::any);
    if (is_due_to_some || condition.operands[1].as<expr::Literal>() == nullptr) {
      descend_terms(condition, holds, context);
    }
  } else {
    add_reason(condition, context);
  }
}

void ViolationMembers::descend_connective(const Expr& condition, bool holds,
                                          const Context& context) {
  const std::vector<Expr>& operands = condition.operands;
  const bool needs_both = holds == (condition.as<expr::Operation>()->op == Op::both);
  const std::optional<std::vector<Word>> values =
      needs_both ? std::vector<Word>(2, holds ? 1 : 0) : values_of(operands, context);
  if (!values) {
    // The second has a fault only where the first decides.
    if (replays_made_ <= most_descent_replays) {
      descend(operands[0], holds, context);
    }
    return;
  }
  for (std::size_t at = 0; at < operands.size(); ++at) {
    if (((*values)[at] != 0) == holds) {
      descend(operands[at], holds, context);
    }
  }
}

void ViolationMembers::descend_comparison(const Expr& comparison, bool holds,
                                          const Context& context) {
  const std::vector<Expr>& sides = comparison.operands;
  const Op op = comparison.as<expr::Operation>()->op;
  bool is_left_high = (op == Op::greater || op == Op::greater_equal) == holds;
  if (op == Op::equal || op == Op::not_equal) {
    const std::vector<Word> values = values_of(sides, context).value_or(std::vector<Word>(2));
    const double left = number_in(values[0], *sides[0].type);
    const double right = number_in(values[1], *sides[1].type);
    // If a count equals 0, that is due to those that it leaves out.
    is_left_high = left > right || (left == right && left != 0);
  }
  descend_number(sides[0], is_left_high, context);
  descend_number(sides[1], !is_left_high, context);
}

void ViolationMembers::descend_number(const Expr& number, bool is_too_high,
                                      const Context& context) {
  // In `t.v < max(u in truck: u.v)`, the goal has broken for `t`, and not for the fastest.
  const auto* aggregate = context.has_member ? nullptr : number.as<expr::Aggregate>();
  const auto* operation = number.as<expr::Operation>();
  if (const std::optional<Expr> result = inlined(number, model_)) {
    descend_number(*result, is_too_high, context);
  } else if (operation != nullptr && operation->op == Op::to_real) {
    descend_number(number.operands[0], is_too_high, context);
  } else if (aggregate != nullptr && aggregate->fold == Fold::count) {
    descend_terms(number, is_too_high, context);
  } else if (aggregate != nullptr &&
             (aggregate->fold == Fold::min || aggregate->fold == Fold::max)) {
    const std::vector<Term> terms = terms_of(number, context);
    const auto value_of = [&](const Term& term) { return number_in(term.value, *number.type); };
    const auto [least, greatest] = std::ranges::minmax_element(terms, {}, value_of);
    for (const Term& term : terms) {
      if (value_of(term) == value_of(aggregate->fold == Fold::min ? *least : *greatest)) {
        add_reason(substituted(number.operands[2], aggregate->variable, term.element),
                   name(aggregate->variable, term.element, context));
      }
    }
  } else {
    add_reason(number, context);
  }
}

/// Names the elements for which the aggregate's condition has this value.
void ViolationMembers::descend_terms(const Expr& aggregate, bool holds, const Context& context) {
  const VariableId variable = aggregate.as<expr::Aggregate>()->variable;
  std::size_t found = 0;
  for (const Term& term : terms_of(aggregate, context)) {
    if ((term.value != 0) != holds) {
      continue;
    }
    const Context inner = name(variable, term.element, context);
    if (++found <= most_descended_terms) {
      descend(substituted(aggregate.operands[2], variable, term.element), holds, inner);
    }
  }
}

std::vector<Expr> ViolationMembers::elements_of(const Expr& domain, const Context& context) {
  const auto* members = domain.as<expr::Members>();
  const bool is_container = members == nullptr && domain.as<expr::Interval>() == nullptr;
  std::optional<std::vector<Word>> ends;
  if (members != nullptr) {
    ends = std::vector<Word>{0, static_cast<Word>(model_.groups()[members->group].size)};
  } else if (is_container) {
    ends = values_of({int_literal(0, domain.span), make_expr(expr::Collection{expr::Access::size},
                                                             int_type(), domain.span, domain)},
                     context);
  } else {
    ends = values_of(domain.operands, context);
  }
  std::vector<Expr> elements;
  if (!ends || (*ends)[1] - (*ends)[0] > limits::members_in_goal) {
    return elements;
  }
  for (Word at = (*ends)[0]; at < (*ends)[1]; ++at) {
    elements.push_back(is_container ? make_expr(expr::ElementOf{}, domain.type->element,
                                                domain.span, domain, int_literal(at, domain.span))
                                    : element_of(domain, at));
  }
  return elements;
}

std::vector<ViolationMembers::Term> ViolationMembers::terms_of(const Expr& aggregate,
                                                               const Context& context) {
  const VariableId variable = aggregate.as<expr::Aggregate>()->variable;
  const std::vector<Expr>& operands = aggregate.operands;
  std::vector<Expr> elements = elements_of(operands[0], context);
  std::vector<Expr> scalars;
  for (const Expr& element : elements) {
    Expr passes = substituted(operands[1], variable, element);
    if (operands[0].as<expr::Members>() != nullptr) {
      passes = guarded(
          make_expr(expr::Query{expr::Fact::present}, bool_type(), element.span, element), passes);
    }
    scalars.push_back(passes);
    scalars.push_back(guarded(std::move(passes), substituted(operands[2], variable, element)));
  }
  const std::optional<std::vector<Word>> values = values_of(std::move(scalars), context);
  std::vector<Term> terms;
  for (std::size_t at = 0; values && at < elements.size(); ++at) {
    if ((*values)[2 * at] != 0) {
      terms.push_back({std::move(elements[at]), (*values)[2 * at + 1]});
    }
  }
  return terms;
}

ViolationMembers::Context ViolationMembers::name(VariableId variable, const Expr& element,
                                                 Context context) {
  if (const auto* literal = element.as<expr::Literal>()) {
    const std::string& variable_name = model_.variables[variable].name;
    const std::string value = format_value(*element.type, literal->value);
    if (named_elements_.emplace(variable_name, value).second) {
      elements_.push_back({variable_name, value});
    }
  } else if (const auto* instance = element.as<expr::Instance>()) {
    const Word index = element.operands[0].as<expr::Literal>()->value;
    constituents_.insert(entity_table_.first_of(instance->group) + static_cast<std::size_t>(index));
    context.has_member = true;
  }
  return context;
}

void ViolationMembers::add_reason(const Expr& part, const Context& context) {
  if (reasons_.size() < most_reasons && part.as<expr::Literal>() == nullptr) {
    reasons_.push_back(part);
  }
  std::vector<Expr> read;
  if (!context.has_member) {
    add_constituents(part, read);
  }
  for (const Word number : values_of(std::move(read), context).value_or(std::vector<Word>{})) {
    if (number >= 0) {
      constituents_.insert(static_cast<std::size_t>(number));
    }
  }
}

}  // namespace sosie::subjects
