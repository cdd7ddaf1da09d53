// Structural queries on properties, each a recursion over the formula. The horizon of an until is
// the end of its window plus the longest horizon of its operands, because an operand may be
// evaluated as late as the end of that window.

#include "model/property.hpp"

#include <algorithm>

#include "support/overloaded.hpp"

namespace sosie {
namespace {

void collect_atoms(const PathFormula& formula, std::vector<const Expr*>& atoms) {
  if (formula.condition) {
    atoms.push_back(&*formula.condition);
  }
  for (const PathFormula& operand : formula.operands) {
    collect_atoms(operand, atoms);
  }
}

std::vector<const Expr*> expressions_of(const Measure& measure) {
  std::vector<const Expr*> expressions;
  for (const RewardItem& item : measure.rewards) {
    expressions.push_back(&item.guard);
    expressions.push_back(&item.value);
  }
  if (measure.target) {
    expressions.push_back(&*measure.target);
  }
  return expressions;
}

}  // namespace

double horizon_of(const PathFormula& formula) {
  if (formula.kind == PathFormula::Kind::next_jump) {
    return infinity;
  }
  double below = 0;
  for (const PathFormula& operand : formula.operands) {
    below = std::max(below, horizon_of(operand));
  }
  return formula.kind == PathFormula::Kind::until ? below + formula.window.high : below;
}

double horizon_of(const Property& property) {
  const double own =
      std::visit(Overloaded{[](const PathFormula& formula) { return horizon_of(formula); },
                            [](const Duration& duration) { return duration.until; },
                            [](const auto& windowed) { return windowed.window.high; }},
                 property.subject);
  return property.is_comparison() ? std::max(own, horizon_of(property.compared_with.front())) : own;
}

bool has_next_jump(const PathFormula& formula) {
  return formula.kind == PathFormula::Kind::next_jump ||
         std::ranges::any_of(formula.operands, has_next_jump);
}

bool has_for_all(const PathFormula& formula) {
  return formula.binder || std::ranges::any_of(formula.operands, has_for_all);
}

const Expr& open_condition(const PathFormula& atom, std::size_t depth) {
  const Expr* condition = &atom.condition.value();
  for (std::size_t level = 0; level < depth; ++level) {
    condition = &condition->operands[2];
  }
  return *condition;
}

double instances_of(const PathFormula& formula) {
  double below = 0;
  for (const PathFormula& operand : formula.operands) {
    below += instances_of(operand);
  }
  return formula.binder ? static_cast<double>(formula.binder->size) * (1 + below) : below;
}

bool counts_transitions(const Property& property) {
  const auto* formula = std::get_if<PathFormula>(&property.subject);
  return property.limit.transitions || (formula != nullptr && has_next_jump(*formula)) ||
         std::ranges::any_of(property.compared_with, counts_transitions);
}

const PathFormula* plain_until(const Property& property) {
  const auto* formula = std::get_if<PathFormula>(&property.subject);
  if (formula == nullptr || property.is_comparison()) {
    return nullptr;
  }
  const PathFormula& top =
      formula->kind == PathFormula::Kind::negation ? formula->operands[0] : *formula;
  const bool is_plain = top.kind == PathFormula::Kind::until && top.operands[0].condition &&
                        top.operands[1].condition;
  return is_plain ? &top : nullptr;
}

std::optional<bool> outcome_of_event(const Property& property) {
  if (std::holds_alternative<Duration>(property.subject)) {
    return true;
  }
  const PathFormula* until = plain_until(property);
  return until == nullptr ? std::nullopt
                          : std::optional(until == std::get_if<PathFormula>(&property.subject));
}

std::vector<const Expr*> expressions_of(const Property& property) {
  std::vector<const Expr*> all = std::visit(
      Overloaded{[](const PathFormula& formula) { return atoms_of(formula); },
                 [](const Measure& measure) { return expressions_of(measure); },
                 [](const auto& pattern) { return std::vector<const Expr*>{&pattern.condition}; }},
      property.subject);
  if (property.limit.within) {
    all.push_back(&*property.limit.within);
  }
  for (const Property& rival : property.compared_with) {
    std::ranges::copy(expressions_of(rival), std::back_inserter(all));
  }
  if (property.display) {
    std::ranges::transform(property.display->watches, std::back_inserter(all),
                           [](const Watch& watch) { return &watch.value; });
  }
  return all;
}

std::vector<const Expr*> atoms_of(const PathFormula& formula) {
  std::vector<const Expr*> atoms;
  collect_atoms(formula, atoms);
  return atoms;
}

}  // namespace sosie
