// Tests neutrality by enumerating all values of the variables that the guards and rates read. That
// includes unreachable states, so a neutral module may be missed, which only makes the slice
// larger.

#include "analyses/slicing/chain/neutral.hpp"

#include "support/error.hpp"

namespace sosie::slicing {
namespace {

constexpr double most_states = 10'000;

}  // namespace

std::vector<const Expr*> NeutralityTest::leaves_of(
    const std::vector<const Command*>& commands) const {
  std::vector<const Expr*> leaves;
  const auto add_leaf = [&](const Expr& node) {
    if (node.operands.empty()) {
      leaves.push_back(&node);
    }
  };
  for (const Command* command : commands) {
    for_each_node(command->guard, add_leaf);
    for (const Branch& branch : command->branches) {
      if (!model_.is_discrete() && command->weights) {
        for_each_node(branch.weight, add_leaf);
      }
    }
  }
  return leaves;
}

double NeutralityTest::weight_of(const std::vector<const Command*>& commands) const {
  double weight = 0;
  for (const Command* command : commands) {
    if (evaluate(command->guard, model_.arithmetic, state_) == 0) {
      continue;
    }
    if (model_.is_discrete()) {
      ++weight;
      continue;
    }
    for (const Branch& branch : command->branches) {
      weight += as_real(evaluate(branch.weight, model_.arithmetic, state_));
    }
  }
  return weight;
}

bool NeutralityTest::advance(const std::set<VariableId>& variables) {
  for (const VariableId id : variables) {
    const Range& range = model_.variables[id].range;
    if (++state_[id] <= static_cast<Word>(range.high)) {
      return true;
    }
    state_[id] = static_cast<Word>(range.low);
  }
  return false;
}

bool NeutralityTest::passes(const std::vector<const Command*>& commands) {
  std::set<VariableId> variables;
  double states = 1;
  for (const Expr* leaf : leaves_of(commands)) {
    const auto* read = leaf->as<expr::Read>();
    if (read == nullptr || !variables.insert(read->variable).second) {
      continue;
    }
    const Range& range = model_.variables[read->variable].range;
    states *= range.high - range.low + 1;
    if (states > most_states) {
      return false;
    }
    state_[read->variable] = static_cast<Word>(range.low);
  }
  try {
    do {
      if (weight_of(commands) != 1) {
        return false;
      }
    } while (advance(variables));
  } catch (const InputError&) {
    return false;  // a guard fails in some state, which may be one that no run reaches
  }
  return true;
}

}  // namespace sosie::slicing
