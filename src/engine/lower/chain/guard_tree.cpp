// A bounding volume hierarchy over guards. Most guards begin by comparing variables with numbers,
// which confines them to a box of states. A model with thousands of commands lists them in some
// order of those numbers, so consecutive commands have a small box in common, and one test skips
// them all. Their order is kept, and with it every rounding of the sums of their weights.

#include "engine/lower/chain/guard_tree.hpp"

#include <algorithm>
#include <map>

#include "engine/lower/chain/step_cost.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t fewest_alternatives = 256;
constexpr std::size_t largest_leaf = 4;
constexpr std::size_t sampled_guards = 32;
/// The tests are hard to predict, so they must save much to beat code without jumps.
constexpr double least_gain_of_tests = 16;
/// A test that more of the states pass than this is left out.
constexpr double weakest_test = 0.75;
constexpr Range exact_bounds{-0x1p51, 0x1p51};

/// A variable that it does not have may take any value.
using GuardBox = std::map<VariableId, Range>;

/// The share of the ints in `outer` that lie in `range`. Among infinitely many, it is taken as
/// half.
double share_of(const Range& range, const Range& outer) {
  const Range inner = range.intersected(outer);
  if (inner.low > inner.high) {
    return 0;
  }
  return outer.bounded() ? (inner.high - inner.low + 1) / (outer.high - outer.low + 1) : 0.5;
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
  TreeBuilder(const Model& chain, const std::vector<Alternative>& alternatives)
      : chain_(chain), all_states_(all_states_of(chain)) {
    for (const Alternative& alternative : alternatives) {
      GuardBox& box = boxes_.emplace_back();
      // The guards of further modules are evaluated, and may fail, even if the first blocks.
      if (alternative.parties.size() == 1) {
        confine(alternative.parties[0][0]->guard, box);
      }
    }
  }

  /// Gives the node and those below it the tests that the fewest of the `known` states pass.
  void build(GuardTree& node, GuardBox known) const {
    double passing = weakest_test;
    for (const auto& [variable, range] : hull_of(node)) {
      const Range outer = range_in(known, variable);
      const Range inner = range.intersected(outer);
      if (inner.within(exact_bounds) && share_of(range, outer) < passing) {
        passing = share_of(range, outer);
        node.test = {variable, inner};
      }
    }
    if (node.test) {
      known[node.test->variable] = node.test->range;
    }
    if (node.end - node.first > largest_leaf) {
      const std::size_t middle = (node.first + node.end) / 2;
      node.halves = {{node.first, middle}, {middle, node.end}};
      build(node.halves[0], known);
      build(node.halves[1], known);
    }
  }

  /// How many tests and guards a step meets on average. Runs stay where some guard holds, which may
  /// be a small part of the declared ranges, so the mean is over the boxes of some guards.
  [[nodiscard]] double mean_cost_of(const GuardTree& root) const {
    random::Stream stream = 0;
    double sum = 0;
    for (std::size_t sample = 0; sample < sampled_guards; ++sample) {
      GuardBox states = boxes_[random::position(stream, boxes_.size())];
      sum += cost_in(root, states);
    }
    return sum / sampled_guards;
  }

 private:
  [[nodiscard]] Range range_in(const GuardBox& box, VariableId variable) const {
    const auto found = box.find(variable);
    return found == box.end() ? all_states_[variable]
                              : found->second.intersected(all_states_[variable]);
  }

  /// The box is changed on the way, and put back.
  double cost_in(const GuardTree& node, GuardBox& box) const {
    const auto cost_below = [&] {
      return node.halves.empty() ? static_cast<double>(node.end - node.first)
                                 : cost_in(node.halves[0], box) + cost_in(node.halves[1], box);
    };
    if (!node.test) {
      return cost_below();
    }
    const auto& [variable, range] = *node.test;
    const Range outer = range_in(box, variable);
    const double passing = share_of(range, outer);
    box[variable] = range.intersected(outer);
    const double cost = passing > 0 ? 1 + passing * cost_below() : 1;
    box[variable] = outer;
    return cost;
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
        box[read->variable] = box[read->variable].intersected(range);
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
  Box all_states_;
  std::vector<GuardBox> boxes_;
};

}  // namespace

std::optional<GuardTree> guard_tree_of(const Model& chain,
                                       const std::vector<Alternative>& alternatives) {
  if (alternatives.size() < fewest_alternatives) {
    return std::nullopt;
  }
  GuardTree tree{0, alternatives.size()};
  const TreeBuilder builder(chain, alternatives);
  builder.build(tree, {});
  return least_gain_of_tests * builder.mean_cost_of(tree) < static_cast<double>(alternatives.size())
             ? std::optional(std::move(tree))
             : std::nullopt;
}

}  // namespace sosie::engine
