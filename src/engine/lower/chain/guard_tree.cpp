// A bounding volume hierarchy over guards. Most guards begin by comparing variables with numbers,
// which confines them to a box of states. A model with thousands of commands lists them in some
// order of those numbers, so consecutive commands have a small box in common, and one test skips
// them all. Their order is kept, and with it every rounding of the sums of their weights.

#include "engine/lower/chain/guard_tree.hpp"

#include <algorithm>
#include <map>

#include "support/error.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t fewest_alternatives = 256;
constexpr std::size_t largest_leaf = 4;
/// The tests are hard to predict, so they must save much to beat code without jumps.
constexpr double least_gain_of_tests = 16;
/// A test that more of the states pass than this is left out.
constexpr double weakest_test = 0.75;
constexpr Range exact_bounds{-0x1p51, 0x1p51};

/// A variable that it does not have may take any value.
using GuardBox = std::map<VariableId, Range>;

Range intersection_of(const Range& one, const Range& other) {
  return {std::max(one.low, other.low), std::min(one.high, other.high)};
}

/// The values of the left operand for which `op` holds.
Range satisfying(Op op, double bound) {
  const double low = op == Op::greater ? bound + 1 : bound;
  const double high = op == Op::less ? bound - 1 : bound;
  if (op == Op::equal) {
    return {bound, bound};
  }
  if (op == Op::not_equal) {
    return {};
  }
  return op == Op::less || op == Op::less_equal ? Range{-infinity, high} : Range{low, infinity};
}

class TreeBuilder {
 public:
  TreeBuilder(const Model& chain, const std::vector<Alternative>& alternatives) : chain_(chain) {
    for (const Alternative& alternative : alternatives) {
      GuardBox& box = boxes_.emplace_back();
      // The guards of further modules are evaluated, and may fail, even if the first blocks.
      if (alternative.parties.size() == 1) {
        confine(alternative.parties[0][0]->guard, box);
      }
    }
  }

  /// Adds the tests below the node, and gives how many tests and guards a state in the box meets,
  /// if all such states are equally likely.
  double build(GuardTree& node, GuardBox known) const {
    double passing = weakest_test;
    for (const auto& [variable, range] : hull_of(node)) {
      const Range outer = known.contains(variable) ? known.at(variable) : range_of(variable);
      const Range inner = intersection_of(range, outer);
      // Of a variable without bounds, nothing is known but that it has them here.
      const double share =
          outer.bounded() ? (inner.high - inner.low + 1) / (outer.high - outer.low + 1) : 0.5;
      if (inner.within(exact_bounds) && inner.bounded() && share < passing) {
        passing = std::max(share, 0.0);
        node.test = {variable, inner};
      }
    }
    if (node.test) {
      known[node.test->variable] = node.test->range;
    }
    auto cost = static_cast<double>(node.end - node.first);
    if (node.end - node.first > largest_leaf) {
      const std::size_t middle = (node.first + node.end) / 2;
      node.halves = {{node.first, middle}, {middle, node.end}};
      cost = build(node.halves[0], known) + build(node.halves[1], known);
    }
    return node.test ? 1 + passing * cost : cost;
  }

 private:
  [[nodiscard]] Range range_of(VariableId variable) const {
    const Variable& declared = chain_.variables[variable];
    return declared.type->is(TypeKind::boolean) ? Range{0, 1} : declared.range;
  }

  [[nodiscard]] GuardBox hull_of(const GuardTree& node) const {
    GuardBox hull = boxes_[node.first];
    for (std::size_t at = node.first + 1; at < node.end; ++at) {
      std::erase_if(hull, [&](const auto& entry) { return !boxes_[at].contains(entry.first); });
      for (auto& [variable, range] : hull) {
        range = range.joined(boxes_[at].at(variable));
      }
    }
    return hull;
  }

  [[nodiscard]] std::optional<double> number_of(const Expr& value) const {
    if (value.type->holds_real || find_non_constant(value) != nullptr) {
      return std::nullopt;
    }
    try {
      const auto number = static_cast<double>(evaluate(value, chain_.arithmetic));
      return exact_bounds.contains(number) ? std::optional(number) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;  // a run that evaluates it must fail
    }
  }

  /// Narrows the box by a conjunct. It returns false if the conjunct might fail, since skipping the
  /// guard for the sake of a later one would then lose the fault.
  bool confine(const Expr& conjunct, GuardBox& box) const {
    const auto narrow = [&](const Expr& operand, const Range& range) {
      const auto* read = operand.as<expr::Read>();
      if (read != nullptr && !operand.type->holds_real) {
        box[read->variable] = intersection_of(box[read->variable], range);
      }
      return read != nullptr;
    };
    const auto* operation = conjunct.as<expr::Operation>();
    if (operation == nullptr) {
      return narrow(conjunct, {1, 1});
    }
    const std::vector<Expr>& operands = conjunct.operands;
    if (operation->op == Op::both) {
      return confine(operands[0], box) && confine(operands[1], box);
    }
    if (operation->op == Op::logical_not) {
      return narrow(operands[0], {0, 0});
    }
    if (!is_comparison(operation->op)) {
      return false;
    }
    const std::optional<double> bound = number_of(operands[1]);
    return bound ? narrow(operands[0], satisfying(operation->op, *bound))
                 : operands[1].as<expr::Read>() != nullptr && narrow(operands[0], {});
  }

  const Model& chain_;
  std::vector<GuardBox> boxes_;
};

}  // namespace

std::optional<GuardTree> guard_tree_of(const Model& chain,
                                       const std::vector<Alternative>& alternatives) {
  if (alternatives.size() < fewest_alternatives) {
    return std::nullopt;
  }
  GuardTree tree{0, alternatives.size()};
  const double cost = TreeBuilder(chain, alternatives).build(tree, {});
  return least_gain_of_tests * cost < static_cast<double>(alternatives.size())
             ? std::optional(std::move(tree))
             : std::nullopt;
}

}  // namespace sosie::engine
