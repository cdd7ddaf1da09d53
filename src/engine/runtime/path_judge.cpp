// Each subformula is turned into the set of times at which it holds. The future is unknown, so this
// is done twice: hopefully, where unknown atoms count in the formula's favour, and the other way.
// When the two agree at time 0, no future can change the verdict.

#include "engine/runtime/path_judge.hpp"

#include <algorithm>

namespace sosie::engine {

void PathJudge::note(double time, Word atoms) {
  if (time == 0) {
    changes_.clear();
  }
  changes_.push_back({time, atoms});
}

void PathJudge::extend(Times& times, double begin, double end) {
  if (begin >= end) {
    return;
  }
  if (!times.empty() && begin <= times.back().end) {
    times.back().end = std::max(times.back().end, end);
  } else {
    times.push_back({begin, end});
  }
}

PathJudge::Times PathJudge::complement(const Times& times) {
  Times gaps;
  double from = 0;
  for (const Stretch& stretch : times) {
    extend(gaps, from, stretch.begin);
    from = stretch.end;
  }
  extend(gaps, from, infinity);
  return gaps;
}

PathJudge::Times PathJudge::intersection(const Times& left, const Times& right) {
  Times common;
  auto first = left.begin();
  auto second = right.begin();
  while (first != left.end() && second != right.end()) {
    extend(common, std::max(first->begin, second->begin), std::min(first->end, second->end));
    ++(first->end < second->end ? first : second);
  }
  return common;
}

PathJudge::Times PathJudge::atom_times(unsigned atom, double known_until, bool hopeful) const {
  Times times;
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    if (((changes_[at].atoms >> atom) & 1) != 0) {
      extend(times, changes_[at].time,
             at + 1 < changes_.size() ? changes_[at + 1].time : known_until);
    }
  }
  if (hopeful) {
    extend(times, known_until, infinity);
  }
  return times;
}

PathJudge::Times PathJudge::until_times(const Times& holds, const Times& target,
                                        const Range& window) const {
  if (window.high < window.low) {
    return {};
  }
  Times reaching;
  auto first_target = target.begin();
  for (const Stretch& stretch : holds) {
    while (first_target != target.end() && first_target->end <= stretch.begin) {
      ++first_target;
    }
    // The target may also begin at the very moment at which `holds` ends.
    for (auto goal = first_target; goal != target.end() && goal->begin <= stretch.end; ++goal) {
      const double last = std::min(goal->end, stretch.end + unit_);
      extend(reaching, std::max(stretch.begin, goal->begin - window.high),
             std::min(stretch.end, last - window.low));
    }
  }
  return window.low > 0 ? reaching
                        : complement(intersection(complement(reaching), complement(target)));
}

PathJudge::Times PathJudge::times_of(const PathFormula& formula, double known_until, bool hopeful,
                                     unsigned& next_atom) const {
  using Kind = PathFormula::Kind;
  if (formula.kind == Kind::atom) {
    // The `true` of `true U x` is known for all time.
    const auto* literal = formula.condition.value().as<expr::Literal>();
    return atom_times(next_atom++, known_until, literal != nullptr ? literal->value != 0 : hopeful);
  }
  if (formula.kind == Kind::negation) {
    return complement(times_of(formula.operands[0], known_until, !hopeful, next_atom));
  }
  const Times left = times_of(formula.operands[0], known_until, hopeful, next_atom);
  const Times right = times_of(formula.operands[1], known_until, hopeful, next_atom);
  if (formula.kind == Kind::until) {
    return until_times(left, right, formula.window);
  }
  return formula.kind == Kind::conjunction
             ? intersection(left, right)
             : complement(intersection(complement(left), complement(right)));
}

std::optional<bool> PathJudge::verdict(double known_until) const {
  const auto holds_at_start = [&](bool hopeful) {
    unsigned next_atom = 0;
    const Times times = times_of(formula_, known_until, hopeful, next_atom);
    return !times.empty() && times.front().begin == 0;
  };
  if (holds_at_start(false)) {
    return true;
  }
  return holds_at_start(true) ? std::nullopt : std::optional(false);
}

}  // namespace sosie::engine
