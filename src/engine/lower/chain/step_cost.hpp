#pragma once

#include "engine/lower/chain/alternatives.hpp"

namespace sosie::engine {

/// A set of states of a chain: a range for each variable.
using Box = std::vector<Range>;

Box all_states_of(const Model& model);

/// What an alternative adds to a step, in instructions, roughly.
struct StepCost {
  double time = 0;  ///< to weigh it, which every step does
  double size = 0;  ///< with its updates

  StepCost& operator+=(const StepCost& other);
};

/// Estimates what is left of an alternative once the `Builder` has folded all that a box decides. A
/// wrong estimate costs time, and changes no run.
class CostModel {
 public:
  explicit CostModel(const Model& model) : model_(model) {}

  StepCost cost_of(const Alternative& alternative, const Box& box);
  Range range_in(const Box& box, const Expr& expression) { return fold(expression, box).range; }
  /// The operators and operands that it has looked at so far.
  [[nodiscard]] std::size_t effort() const { return effort_; }

 private:
  struct Folded {
    Range range;
    double instructions = 0;
  };

  Folded fold(const Expr& expression, const Box& box);
  Folded fold_operation(const Expr& expression, Op op, const Box& box);
  /// The result is empty if the command is disabled in the whole box.
  std::optional<StepCost> cost_of(const Command& command, const Box& box);

  const Model& model_;
  std::size_t effort_ = 0;
};

}  // namespace sosie::engine
