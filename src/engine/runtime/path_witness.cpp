// The witness of a nested formula's verdict. A longer prefix of a run decides whatever a shorter
// one does, so bisection finds the shortest. A descent through the formula then follows the parts
// that are definite on that prefix and have the value that the verdict needs: to the first time at
// which an until meets its target or loses its condition, and to each element that refutes a
// `for_all`.

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/runtime/path_evaluator.hpp"

namespace sosie::engine {

class PathEvaluator::WitnessFinder {
 public:
  explicit WitnessFinder(const PathEvaluator& evaluator) : evaluator_(evaluator) {}

  PathWitness run() {
    find_shortest_prefix();
    descend(evaluator_.root_, evaluator_.histories_[0], 0,
            evaluator_.verdict_before(known_until_).value_or(false));
    return std::move(witness_);
  }

 private:
  using Kind = PathFormula::Kind;

  void find_shortest_prefix() {
    // Ticks are still exact at this time, and no window ends later.
    constexpr double far = 0x1p52;
    const auto decides = [&](double time) { return evaluator_.verdict_before(time).has_value(); };
    const double longest = evaluator_.known_until_;
    double open = 0;
    double decided = std::min(1.0, longest);
    while (decided < longest && !decides(decided)) {
      open = decided;
      decided = decided < far ? std::min(2 * decided, longest) : longest;
    }
    const auto middle = [&] {
      const double half = open + (decided - open) / 2;
      return evaluator_.unit_ > 0 ? std::floor(half) : half;
    };
    constexpr int digits = 2 * std::numeric_limits<double>::digits;
    for (int digit = 0; digit < digits && open < middle() && middle() < decided; ++digit) {
      const double time = middle();
      (decides(time) ? decided : open) = time;
    }
    known_until_ = decided;
    witness_.time = decided == infinity ? infinity : open;
  }

  /// The first time from `from` on at which the part has this value in every future.
  [[nodiscard]] double first_time(const Node& node, const History& history, double from,
                                  bool value) const {
    const Times times = evaluator_.times_of(node, history, {known_until_, !value});
    for (const Interval& interval : value ? times : complement(times)) {
      if (interval.end > from) {
        return std::max(interval.begin, from);
      }
    }
    return infinity;
  }

  [[nodiscard]] bool is(const Node& node, const History& history, double time, bool value) const {
    return first_time(node, history, time, value) == time;
  }

  void descend(const Node& node, const History& history, double time, bool value) {
    if (!is(node, history, time, value)) {
      return;
    }
    switch (node.formula->kind) {
      case Kind::atom:
        if (is_naming_) {
          witness_.facts.push_back({node.condition, value, time, bindings_});
        }
        break;
      case Kind::negation:
        descend(node.operands[0], history, time, !value);
        break;
      case Kind::conjunction:
      case Kind::disjunction:
        descend(node.operands[0], history, time, value);
        descend(node.operands[1], history, time, value);
        break;
      case Kind::until:
        descend_until(node, history, time, value);
        break;
      case Kind::for_all:
        descend_for_all(node, history, time, value);
        break;
      case Kind::next_jump:
        break;
    }
  }

  void descend_until(const Node& node, const History& history, double time, bool value) {
    const Range& window = node.formula->window;
    const double deadline = time + window.high;
    const double event = value ? first_time(node.operands[1], history, time + window.low, true)
                               : first_time(node.operands[0], history, time, false);
    const bool is_timeout = !value && event >= deadline;
    const double end = is_timeout ? deadline : event;
    // In continuous time the bisection ends within rounding of the deadline.
    constexpr double rounding = 1e-9;
    if (end >= witness_.time * (1 - rounding * (1 - evaluator_.unit_))) {
      witness_.is_timeout = witness_.is_timeout || is_timeout;
      if (time > 0 && time < end && !witness_.since) {
        witness_.since = time;
      }
    }
    const double last = std::min({end, witness_.time, std::numeric_limits<double>::max()});
    descend(node.operands[value || is_timeout ? 1 : 0], history, last, value);
  }

  /// A `for_all` that holds does so for all its elements, so none of them is named.
  void descend_for_all(const Node& node, const History& history, double time, bool value) {
    const Node& filter = node.operands[0];
    const bool was_naming = is_naming_;
    is_naming_ = is_naming_ && !value;
    for (const Element& element : history.elements) {
      const History& own = evaluator_.histories_[element.history];
      if (element.filter != filter.atom || !is(filter, own, time, true) ||
          !is(node.operands[1], own, time, value)) {
        continue;
      }
      bindings_.push_back({&node.formula->binder.value(), element.value});
      if (is_naming_) {
        witness_.counterexamples.push_back(bindings_.back());
      }
      descend(node.operands[1], own, time, value);
      bindings_.pop_back();
    }
    is_naming_ = was_naming;
  }

  const PathEvaluator& evaluator_;
  double known_until_ = 0;
  bool is_naming_ = true;
  std::vector<PathWitness::Binding> bindings_;
  PathWitness witness_;
};

PathWitness PathEvaluator::witness() const {
  return WitnessFinder(*this).run();
}

}  // namespace sosie::engine
