// Finds whether a criterion is invariant under stuttering, that is, under steps that change none of
// the variables that it reads. Only then may a slice drop such steps. `X` counts them in any chain,
// and in a DTMC so do step bounds and state rewards.

#include "analyses/slicing/chain/demands.hpp"

#include <algorithm>

#include "support/overloaded.hpp"

namespace sosie::slicing {
namespace {

/// In a CTMC time passes whatever the transitions do, and only `X` counts them.
bool counts_steps(const PathFormula& formula, bool is_discrete) {
  const bool is_bounded = formula.window.low != 0 || formula.window.high != infinity;
  return formula.kind == PathFormula::Kind::next_jump || (is_discrete && is_bounded) ||
         std::ranges::any_of(formula.operands, [&](const PathFormula& operand) {
           return counts_steps(operand, is_discrete);
         });
}

bool counts_steps(const Property& goal, bool is_discrete) {
  const auto of_measure = [&](const Measure& measure) {
    return is_discrete && (measure.window.high != infinity ||
                           !std::ranges::all_of(measure.rewards, &RewardItem::on_transition));
  };
  return std::visit(
      Overloaded{[&](const PathFormula& formula) { return counts_steps(formula, is_discrete); },
                 of_measure, [&](const auto&) { return is_discrete; }},
      goal.subject);
}

}  // namespace

Demands demands_of(const Model& model, const SlicingCriterion& criterion) {
  Demands demands{model.is_discrete() && criterion.goals.empty()};
  for (const Property& goal : criterion.goals) {
    demands.counts_steps |= counts_steps(goal, model.is_discrete());
  }
  for (const Expr* expression : criterion.expressions()) {
    for_each_node(*expression, [&](const Expr& node) {
      demands.sees_deadlocks |= node.as<expr::Query>() != nullptr;
      demands.sees_initial_state |=
          node.operands.empty() && node.span.text().find(initial_state) != std::string_view::npos;
    });
  }
  return demands;
}

std::set<std::string> observed_in_chain(const Model& model, const SlicingCriterion& criterion) {
  std::set<std::string> names;
  for (const Expr* expression : criterion.expressions()) {
    for_each_node(*expression, [&](const Expr& node) {
      if (const auto* read = node.as<expr::Read>()) {
        names.insert(model.variables[read->variable].name);
      }
    });
  }
  const Demands demands = demands_of(model, criterion);
  if (demands.counts_steps || demands.sees_deadlocks) {
    names.emplace(all_transitions);
  }
  if (demands.sees_initial_state) {
    names.emplace(initial_state);
  }
  return names;
}

}  // namespace sosie::slicing
