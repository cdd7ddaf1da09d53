// Three-valued monitoring of a temporal formula on a prefix of a run. Each subformula is turned
// into the set of times at which it holds. The future is unknown, so this is done twice:
// optimistically, where unknown atoms count in the formula's favour, and pessimistically. Every
// future lies between the two, so when they agree at time 0 no future can change the verdict.
//
// A `for_all` holds at the times at which, for each element, its filter is false or its formula is
// true. Each element is evaluated on its own history, so the work is linear in their number.

#include "engine/runtime/path_evaluator.hpp"

#include <algorithm>
#include <span>

#include "engine/runtime/timed/slack.hpp"

namespace sosie::engine {

PathEvaluator::PathEvaluator(const PathFormula& formula, Scheduling scheduling,
                             const Listener& on_verdict)
    : on_verdict_(on_verdict),
      unit_(scheduling < Scheduling::continuous_chain ? 1 : 0),
      has_instants_(scheduling == Scheduling::race),
      histories_(1) {
  unsigned next_atom = 0;
  root_ = node_of(formula, 0, next_atom);
}

PathEvaluator::Node PathEvaluator::node_of(const PathFormula& formula, std::size_t depth,
                                           unsigned& next_atom) {
  if (formula.condition) {
    return {&formula, &open_condition(formula, depth), next_atom++};
  }
  Node node{&formula};
  for (const PathFormula& operand : formula.operands) {
    node.operands.push_back(node_of(operand, depth + (formula.binder ? 1 : 0), next_atom));
  }
  return node;
}

void PathEvaluator::begin() {
  for (History& history : std::span(histories_).first(used_histories_)) {
    history.changes.clear();
    history.elements.clear();
  }
  used_histories_ = 1;
  shift_ = 0;
}

void PathEvaluator::transfer(Archive& archive) {
  if (archive.is_restoring()) {
    begin();
  }
  archive.values(shift_, used_histories_);
  histories_.resize(std::max(histories_.size(), used_histories_));
  for (History& history : std::span(histories_).first(used_histories_)) {
    archive.list(history.changes);
    archive.list(history.elements);
  }
}

std::size_t PathEvaluator::add_element(std::size_t outer, unsigned filter, Word element) {
  if (used_histories_ == histories_.size()) {
    histories_.emplace_back();
  }
  histories_[outer].elements.push_back({filter, element, used_histories_});
  return used_histories_++;
}

double PathEvaluator::slack_of(double time) const {
  return has_instants_ && time < infinity ? slack_at(time) + shift_ : 0;
}

void PathEvaluator::note(double time, Word atoms, bool is_jump) {
  // A state that takes no time is given a sliver of it, one or two units in the last place.
  constexpr double slivers_in_a_slack = 256;
  std::vector<Change>& changes = histories_[0].changes;
  if (has_instants_ && !changes.empty()) {
    const double free = changes.back().time + slack_at(time) / slivers_in_a_slack;
    shift_ = std::max(shift_, free - time);
    time = std::max(time, free);
  }
  changes.push_back({time, atoms, is_jump});
}

PathEvaluator::Times PathEvaluator::next_times(const Times& after, Outlook outlook) const {
  Times times;
  auto interval = after.begin();
  const auto holds_at = [&](double time) {
    while (interval != after.end() && interval->end <= time) {
      ++interval;
    }
    return interval != after.end() && interval->begin <= time;
  };
  double last_jump = 0;
  for (const Change& change : histories_[0].changes) {
    if (change.is_jump && change.time <= outlook.known_until) {
      extend(times, last_jump, holds_at(change.time) ? change.time : last_jump);
      last_jump = change.time;
    }
  }
  // A state that lasts for ever is its own successor.
  if (outlook.known_until == infinity ? holds_at(last_jump) : outlook.optimistic) {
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

PathEvaluator::Times PathEvaluator::atom_times(const Node& atom, const History& history,
                                               Outlook outlook) {
  // The `true` of `true U x` is known for all time.
  if (const auto* literal = atom.condition->as<expr::Literal>()) {
    return literal->value != 0 ? Times{{0, infinity}} : Times{};
  }
  const std::vector<Change>& changes = history.changes;
  Times times;
  for (std::size_t at = 0; at < changes.size(); ++at) {
    if (((changes[at].atoms >> atom.atom) & 1) != 0) {
      const double end = at + 1 < changes.size() ? changes[at + 1].time : infinity;
      extend(times, changes[at].time, std::min(end, outlook.known_until));
    }
  }
  if (outlook.optimistic) {
    extend(times, outlook.known_until, infinity);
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

PathEvaluator::Times PathEvaluator::for_all_times(const Node& node, const History& history,
                                                  Outlook outlook) const {
  const Node& filter = node.operands[0];
  Times times{{0, infinity}};
  for (const Element& element : history.elements) {
    if (element.filter != filter.atom || times.empty()) {
      continue;
    }
    const History& own = histories_[element.history];
    const Times selected = atom_times(filter, own, outlook.opposite());
    const Times fails = complement(times_of(node.operands[1], own, outlook));
    if (!fails.empty()) {
      times = intersection(times, complement(intersection(selected, fails)));
    }
  }
  return times;
}

PathEvaluator::Times PathEvaluator::times_of(const Node& node, const History& history,
                                             Outlook outlook) const {
  using Kind = PathFormula::Kind;
  const Kind kind = node.formula->kind;
  if (kind == Kind::atom) {
    return atom_times(node, history, outlook);
  }
  if (kind == Kind::for_all) {
    return for_all_times(node, history, outlook);
  }
  if (kind == Kind::negation) {
    return complement(times_of(node.operands[0], history, outlook.opposite()));
  }
  const Times left = times_of(node.operands[0], history, outlook);
  if (kind == Kind::next_jump) {
    return next_times(left, outlook);
  }
  const Times right = times_of(node.operands[1], history, outlook);
  if (kind == Kind::until) {
    return until_times(left, right, node.formula->window);
  }
  return kind == Kind::conjunction ? intersection(left, right)
                                   : complement(intersection(complement(left), complement(right)));
}

std::optional<bool> PathEvaluator::verdict_before(double known_until) const {
  const auto holds_at_start = [&](bool optimistic) {
    const Times times = times_of(root_, histories_[0], {known_until, optimistic});
    return !times.empty() && times.front().begin == 0;
  };
  if (holds_at_start(false)) {
    return true;
  }
  return holds_at_start(true) ? std::nullopt : std::optional(false);
}

std::optional<bool> PathEvaluator::verdict(double known_until) {
  known_until_ = std::max(known_until, histories_[0].changes.back().time);
  const std::optional<bool> found = verdict_before(known_until_);
  if (found && on_verdict_) {
    on_verdict_(*this);
  }
  return found;
}

}  // namespace sosie::engine
