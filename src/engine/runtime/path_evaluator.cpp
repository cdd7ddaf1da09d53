// Three-valued monitoring of a temporal formula on a prefix of a run. Each subformula is turned
// into the set of times at which it holds. The future is unknown, so this is done twice:
// optimistically, where unknown atoms count in the formula's favour, and pessimistically. Every
// future lies between the two, so when they agree at time 0 no future can change the verdict.

#include "engine/runtime/path_evaluator.hpp"

#include <algorithm>

#include "engine/runtime/timed/slack.hpp"

namespace sosie::engine {

double PathEvaluator::slack_of(double time) const {
  return has_instants_ && time < infinity ? slack_at(time) + shift_ : 0;
}

void PathEvaluator::note(double time, Word atoms, bool is_jump) {
  // A state that takes no time is given a sliver of it, one or two units in the last place.
  constexpr double slivers_in_a_slack = 256;
  if (has_instants_ && !changes_.empty()) {
    const double free = changes_.back().time + slack_at(time) / slivers_in_a_slack;
    shift_ = std::max(shift_, free - time);
    time = std::max(time, free);
  }
  changes_.push_back({time, atoms, is_jump});
}

PathEvaluator::Times PathEvaluator::next_times(const Times& after, double known_until,
                                               bool optimistic) const {
  Times times;
  auto interval = after.begin();
  const auto holds_at = [&](double time) {
    while (interval != after.end() && interval->end <= time) {
      ++interval;
    }
    return interval != after.end() && interval->begin <= time;
  };
  double last_jump = 0;
  for (const Change& change : changes_) {
    if (change.is_jump) {
      extend(times, last_jump, holds_at(change.time) ? change.time : last_jump);
      last_jump = change.time;
    }
  }
  // A state that lasts for ever is its own successor.
  if (known_until == infinity ? holds_at(last_jump) : optimistic) {
    extend(times, last_jump, infinity);
  }
  return times;
}

void PathEvaluator::extend(Times& times, double begin, double end) {
  if (begin >= end) {
    return;
  }
  if (!times.empty() && begin <= times.back().end) {
    times.back().end = std::max(times.back().end, end);
  } else {
    times.push_back({begin, end});
  }
}

PathEvaluator::Times PathEvaluator::complement(const Times& times) {
  Times gaps;
  double from = 0;
  for (const Interval& interval : times) {
    extend(gaps, from, interval.begin);
    from = interval.end;
  }
  extend(gaps, from, infinity);
  return gaps;
}

PathEvaluator::Times PathEvaluator::intersection(const Times& left, const Times& right) {
  Times common;
  auto first = left.begin();
  auto second = right.begin();
  while (first != left.end() && second != right.end()) {
    extend(common, std::max(first->begin, second->begin), std::min(first->end, second->end));
    ++(first->end < second->end ? first : second);
  }
  return common;
}

PathEvaluator::Times PathEvaluator::atom_times(unsigned atom, double known_until,
                                               bool optimistic) const {
  Times times;
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    if (((changes_[at].atoms >> atom) & 1) != 0) {
      extend(times, changes_[at].time,
             at + 1 < changes_.size() ? changes_[at + 1].time : known_until);
    }
  }
  if (optimistic) {
    extend(times, known_until, infinity);
  }
  return times;
}

PathEvaluator::Times PathEvaluator::until_times(const Times& holds, const Times& target,
                                                const Range& window) const {
  if (window.high < window.low) {
    return {};
  }
  Times reaching;
  auto first_target = target.begin();
  for (const Interval& interval : holds) {
    while (first_target != target.end() && first_target->end <= interval.begin) {
      ++first_target;
    }
    // The target may also begin at the very moment at which `holds` ends.
    for (auto goal = first_target; goal != target.end() && goal->begin <= interval.end; ++goal) {
      const double last = std::min(goal->end, interval.end + unit_);
      const double early = window.low > 0 ? slack_of(last) : 0;
      extend(reaching, std::max(interval.begin, goal->begin - window.high - slack_of(goal->begin)),
             std::min(interval.end, last - window.low + early));
    }
  }
  return window.low > 0 ? reaching
                        : complement(intersection(complement(reaching), complement(target)));
}

PathEvaluator::Times PathEvaluator::times_of(const PathFormula& formula, double known_until,
                                             bool optimistic, unsigned& next_atom) const {
  using Kind = PathFormula::Kind;
  if (formula.kind == Kind::atom) {
    // The `true` of `true U x` is known for all time.
    const auto* literal = formula.condition.value().as<expr::Literal>();
    return atom_times(next_atom++, known_until,
                      literal != nullptr ? literal->value != 0 : optimistic);
  }
  if (formula.kind == Kind::negation) {
    return complement(times_of(formula.operands[0], known_until, !optimistic, next_atom));
  }
  const Times left = times_of(formula.operands[0], known_until, optimistic, next_atom);
  if (formula.kind == Kind::next_jump) {
    return next_times(left, known_until, optimistic);
  }
  const Times right = times_of(formula.operands[1], known_until, optimistic, next_atom);
  if (formula.kind == Kind::until) {
    return until_times(left, right, formula.window);
  }
  return formula.kind == Kind::conjunction
             ? intersection(left, right)
             : complement(intersection(complement(left), complement(right)));
}

std::optional<bool> PathEvaluator::verdict(double known_until) const {
  known_until = std::max(known_until, changes_.back().time);
  const auto holds_at_start = [&](bool optimistic) {
    unsigned next_atom = 0;
    const Times times = times_of(formula_, known_until, optimistic, next_atom);
    return !times.empty() && times.front().begin == 0;
  };
  if (holds_at_start(false)) {
    return true;
  }
  return holds_at_start(true) ? std::nullopt : std::optional(false);
}

}  // namespace sosie::engine
