// A cost model by abstract interpretation. An expression is evaluated on the ranges of a box. A
// part whose range is a single value will be folded and costs nothing, and each other operator or
// operand counts as one instruction.

#include "engine/lower/chain/step_cost.hpp"

#include "engine/program/ranges.hpp"

namespace sosie::engine {
namespace {

/// A weight that is not constant is added to a sum, and that sum is compared with a draw.
constexpr double open_weight = 4;
constexpr double branch_size = 10;
constexpr double assignment_size = 3;

bool is_single(const Range& range) {
  return range.low == range.high;
}

}  // namespace

Box all_states_of(const Model& model) {
  Box box;
  box.reserve(model.variables.size());
  for (const Variable& variable : model.variables) {
    box.push_back(variable.type->is(TypeKind::boolean) ? Range{0, 1} : variable.range);
  }
  return box;
}

StepCost& StepCost::operator+=(const StepCost& other) {
  time += other.time;
  size += other.size;
  return *this;
}

CostModel::Folded CostModel::fold(const Expr& expression, const Box& box) {
  ++effort_;
  Folded folded{{}, 1};
  if (const auto* literal = expression.as<expr::Literal>()) {
    const double value =
        expression.type->holds_real ? as_real(literal->value) : static_cast<double>(literal->value);
    folded.range = {value, value};
  } else if (const auto* read = expression.as<expr::Read>()) {
    folded.range = box[read->variable];
  } else if (const auto* operation = expression.as<expr::Operation>()) {
    folded = fold_operation(expression, operation->op, box);
  } else {
    for (const Expr& operand : expression.operands) {
      folded.instructions += fold(operand, box).instructions;
    }
  }
  return is_single(folded.range) ? Folded{folded.range} : folded;
}

CostModel::Folded CostModel::fold_operation(const Expr& expression, Op op, const Box& box) {
  const std::vector<Expr>& operands = expression.operands;
  const Folded left = fold(operands[0], box);
  const auto fold_right = [&] {
    return operands.size() > 1 ? fold(operands[1], box) : Folded{{0, 0}};
  };
  const bool is_connective = op == Op::both || op == Op::either;
  const double decisive = op == Op::both ? 0 : 1;
  if (is_connective && is_single(left.range)) {
    return left.range.low == decisive ? left : fold_right();
  }
  const Folded right = fold_right();
  if (is_connective && is_single(right.range)) {
    return right.range.low == decisive ? right : left;
  }
  const double instructions = left.instructions + right.instructions + 1;
  return {result_range(op, operands[0].type->holds_real, left.range, right.range), instructions};
}

std::optional<StepCost> CostModel::cost_of(const Command& command, const Box& box) {
  const Folded guard = fold(command.guard, box);
  if (guard.range.high == 0) {
    return std::nullopt;
  }
  StepCost cost{guard.instructions + (command.rate ? fold(*command.rate, box).instructions : 0)};
  for (const Branch& branch : command.branches) {
    const double weighing = fold(branch.weight, box).instructions;
    (model_.is_discrete() || command.rate ? cost.size : cost.time) += weighing;
    cost.size += branch_size + assignment_size * static_cast<double>(branch.assignments.size());
  }
  cost.time += cost.time > 0 ? open_weight : 0;
  cost.size += cost.time;
  return cost;
}

StepCost CostModel::cost_of(const Alternative& alternative, const Box& box) {
  StepCost sum;
  for (const Party& party : alternative.parties) {
    bool can_join = false;
    for (const Command* command : party) {
      if (const std::optional<StepCost> cost = cost_of(*command, box)) {
        can_join = true;
        sum += *cost;
      }
    }
    if (!can_join) {
      return {};
    }
  }
  return sum;
}

}  // namespace sosie::engine
