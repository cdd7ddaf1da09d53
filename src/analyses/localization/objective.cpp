// Derives a numeric margin from a goal, since a number is more informative than pass or fail: a run
// that rescues 60 of the 80 required did better than one that rescues 10.
//
// The margin is like the robustness of signal temporal logic. A comparison gives the difference of
// its sides, `and` the minimum, `or` the maximum, and the run's margin is the extreme value within
// the goal's time window. It only orders runs that have the same verdict, so it may ignore the
// parts of a condition that are not numeric.

#include "analyses/localization/objective.hpp"

namespace sosie::localization {
namespace {

template <typename... Operands>
Expr real_operation(Op op, const Span& span, Operands... operands) {
  return make_expr(expr::Operation{op}, real_type(), span, std::move(operands)...);
}

Expr as_real_number(const Expr& number) {
  return number.type->is(TypeKind::real) ? number
                                         : real_operation(Op::to_real, number.span, number);
}

Expr negated(const Expr& number) {
  return real_operation(Op::negate, number.span, number);
}

/// A number that grows as the condition comes nearer to holding, or holds more easily.
std::optional<Expr> slack_of(const Expr& condition);

Expr slack_of_comparison(const Expr& comparison, Op op) {
  const Span& span = comparison.span;
  Expr excess = real_operation(Op::subtract, span, as_real_number(comparison.operands[0]),
                               as_real_number(comparison.operands[1]));
  if (op == Op::equal || op == Op::not_equal) {
    excess = real_operation(Op::absolute, span, std::move(excess));
  }
  return op == Op::greater || op == Op::greater_equal || op == Op::not_equal ? excess
                                                                             : negated(excess);
}

std::optional<Expr> slack_of_operation(const Expr& condition, Op op) {
  if (is_comparison(op) && condition.operands[0].type->is_number()) {
    return slack_of_comparison(condition, op);
  }
  if (op == Op::logical_not) {
    const std::optional<Expr> slack = slack_of(condition.operands[0]);
    return slack ? std::optional(negated(*slack)) : std::nullopt;
  }
  if (op != Op::both && op != Op::either) {
    return std::nullopt;
  }
  std::optional<Expr> left = slack_of(condition.operands[0]);
  std::optional<Expr> right = slack_of(condition.operands[1]);
  if (!left || !right) {
    return left ? left : right;
  }
  return real_operation(op == Op::both ? Op::minimum : Op::maximum, condition.span,
                        std::move(*left), std::move(*right));
}

/// The slack of the best element for `any`, and of the worst for `all`. If the elements have no
/// slack or there may be none, it counts those that hold, or that fail.
Expr slack_of_quantifier(Expr quantifier) {
  expr::Fold& fold = std::get<expr::Aggregate>(quantifier.node).fold;
  const bool is_any = fold == expr::Fold::any;
  const Expr& domain = quantifier.operands[0];
  const bool may_be_empty =
      domain.type->is_collection() || quantifier.operands[1].as<expr::Literal>() == nullptr;
  Expr& each = quantifier.operands[2];
  if (std::optional<Expr> slack = slack_of(each); slack && !may_be_empty) {
    fold = is_any ? expr::Fold::max : expr::Fold::min;
    each = std::move(*slack);
    quantifier.type = real_type();
    return quantifier;
  }
  fold = expr::Fold::count;
  quantifier.type = int_type();
  if (is_any) {
    return as_real_number(quantifier);
  }
  each = negation_of(each);
  return negated(as_real_number(quantifier));
}

std::optional<Expr> slack_of(const Expr& condition) {
  if (const auto* operation = condition.as<expr::Operation>()) {
    return slack_of_operation(condition, operation->op);
  }
  const auto* aggregate = condition.as<expr::Aggregate>();
  if (aggregate != nullptr &&
      (aggregate->fold == expr::Fold::any || aggregate->fold == expr::Fold::all)) {
    return slack_of_quantifier(condition);
  }
  return std::nullopt;
}

Measure ticks_with(const Expr& condition, const Range& window) {
  return {Measure::Kind::cumulative,
          {{false, "", condition, real_literal(1, condition.span)}},
          {window.low, window.high + 1}};
}

/// A measure that grows as a run comes closer to satisfying the goal's formula, if there is one.
std::optional<Measure> margin_of(const Property& goal, double last_tick) {
  if (const auto* share = std::get_if<Share>(&goal.subject)) {
    return ticks_with(share->condition, share->window);
  }
  if (const auto* duration = std::get_if<Duration>(&goal.subject)) {
    return ticks_with(duration->condition, {0, duration->until});
  }
  const PathFormula* until = plain_until(goal);
  // What `b` does after `a` has stopped holding says nothing about `a U b`.
  if (until == nullptr || until->operands[0].condition->as<expr::Literal>() == nullptr) {
    return std::nullopt;
  }
  const std::optional<Expr> slack = slack_of(*until->operands[1].condition);
  if (!slack) {
    return std::nullopt;
  }
  const bool is_negated = outcome_of_event(goal) == false;
  return Measure{
      is_negated ? Measure::Kind::lowest : Measure::Kind::highest,
      {{false, "", bool_literal(true, slack->span), is_negated ? negated(*slack) : *slack}},
      {until->window.low, std::min(until->window.high, last_tick)}};
}

}  // namespace

Objective::Objective(const Model& model, Property goal, bool minimize)
    : prefers_less_(goal.threshold ? !goal.threshold->is_lower_bound() : minimize),
      outcome_of_event_(outcome_of_event(goal)) {
  std::optional<Measure> margin =
      margin_of(goal, model.last_tick() ? static_cast<double>(*model.last_tick()) : infinity);
  const Span span = goal.span;
  goals_.push_back(std::move(goal));
  if (margin && margin->window.high < infinity) {
    goals_.push_back({"", "margin", span, std::move(*margin)});
  }
}

Record Objective::judge(std::span<const Outcome> outcomes, bool with_margin) const {
  const Outcome& outcome = outcomes.front();
  const double sign = prefers_less_ ? -1 : 1;
  Record record;
  if (is_expectation()) {
    record.margin = sign * outcome.value;
    return record;
  }
  // In a run that was cut off, the event has not happened so far.
  const bool is_true =
      outcome.cut_off ? !outcome_of_event_.value_or(!prefers_less_) : outcome.value != 0;
  record.passes = is_true != prefers_less_ ? 1 : 0;
  if (with_margin && !outcomes[1].cut_off) {
    record.margin = sign * outcomes[1].value;
  }
  if (outcome_of_event_ == is_true) {
    // A wanted event is better the earlier it comes, and an unwanted one the later.
    record.time_margin = static_cast<double>(record.passes > 0 ? -outcome.steps : outcome.steps);
  }
  return record;
}

}  // namespace sosie::localization
