// Splits the transient variables that a reward reads into numbered scalars, and records for each
// action which branches set them. The engine can then evaluate the reward after a transition,
// without the transient variables being part of the state.

#include "formats/jani/reward_transients.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/common/typing.hpp"

namespace sosie::jani {

RewardTransients::RewardTransients(const Entries& variables, Scope& scope, Word first_number)
    : scope_(scope), first_number_(first_number) {
  for (const Names::Entry* variable : variables) {
    if (variable->kind == Names::Entry::Kind::transient) {
      positions_.emplace(variable, unset_.size());
      reads_.emplace(variable, declare(variable->value.value()));
    }
  }
}

Expr RewardTransients::declare(Expr initial) {
  if (initial.type->is(TypeKind::array)) {
    for (Expr& element : initial.operands) {
      element = declare(std::move(element));
    }
    return initial;
  }
  Expr read = make_expr(expr::Query{expr::Fact::transient}, initial.type, initial.span,
                        int_literal(next_number(), initial.span));
  unset_.push_back({next_number(), std::move(initial)});
  return read;
}

std::vector<Expr> RewardTransients::scalars_of(Expr value) {
  std::vector<Expr> scalars;
  if (!value.type->is(TypeKind::array)) {
    scalars.push_back(std::move(value));
    return scalars;
  }
  for (Word at = 0; at < value.type->length; ++at) {
    Expr own = value.as<expr::Construct>() != nullptr
                   ? std::move(value.operands[static_cast<std::size_t>(at)])
                   : scope_.element(scope_.copy_of(value), int_literal(at, value.span), value.span);
    std::ranges::move(scalars_of(std::move(own)), std::back_inserter(scalars));
  }
  return scalars;
}

void RewardTransients::add(const TransientBranch& emission, const Span& reward) {
  for (const auto& [variable, value] : emission.effect.transients) {
    if (!positions_.contains(variable)) {
      continue;
    }
    if (!are_set_in(emission.action)) {
      actions_.emplace(emission.action, Action{unset_});
    }
    Action& action = actions_.at(emission.action);
    const Word index = emission.effect.last_writes.at(variable);
    std::map<Word, std::size_t>& setters = action.setters[variable];
    if (setters.emplace(index, emission.module).first->second != emission.module ||
        emission.effect.conflicting.contains(variable)) {
      throw InputError(reward, fmt::format("this reward reads `{}`, which several automata set at "
                                           "the same index in one transition",
                                           variable->name()));
    }
    const bool has_several_setters = std::ranges::any_of(
        setters, [&](const auto& setter) { return setter.second != emission.module; });
    std::size_t position = positions_.at(variable);
    for (Expr& scalar : scalars_of(value)) {
      Transient& transient = action.transients[position++];
      transient.settings.emplace(emission.mark, Transient::Setting{index, std::move(scalar)});
      transient.has_several_setters |= has_several_setters;
    }
  }
}

}  // namespace sosie::jani
