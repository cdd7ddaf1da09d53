// The critical transition of a failing run: the last one that took its risk from below
// `near_certainty` to above. The risk may rise and fall along a run, so the search goes backwards
// from the end, where it is 1, and stops at the first state with a lower risk.
//
// Trying every state of a long run would cost the square of its length. So once a budget is spent
// the search takes ever longer strides, and bisects the last. The risk is a martingale, and so
// seldom falls far once it is high; still, the states that were passed over are counted and told.
//
// In continuous time the risk also changes within a state, so each is tried as it is entered and as
// it is about to be left. A rise between those two is due to the passing of time, and no transition
// is blamed. The search picks states whose clones happened to differ, so the risks that are
// reported come from fresh clones.

#include "analyses/explanation/critical_transition.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "analyses/explanation/critical_risk.hpp"
#include "stats/binomial.hpp"
#include "support/interrupted.hpp"

namespace sosie::explanation {
namespace {

using CriticalKind = CriticalTransition::Kind;

constexpr std::int64_t most_checkpoints = 64;
/// These budgets are in steps of clones.
constexpr std::int64_t budget_for_every_state = 20'000'000;
constexpr std::int64_t budget_for_measuring = 100'000'000;

/// A time that is too short to matter, but well above the rounding of clocks at this time.
double moment_at(double time) {
  constexpr double relative = 1e-11;
  return relative * std::max(time, 1e-200);
}

class CriticalSearch {
 public:
  CriticalSearch(Simulator& simulator, const Request& request, const CriticalQuestion& question,
                 const Execution& execution)
      : question_(question),
        run_(simulator.open_run(request, or_never(execution.interrupt))),
        risks_(simulator, request, question.failing_outcome, execution),
        points_per_state_(question.is_discrete ? 1 : 2) {}

  /// Makes the run, and tells whether it fails within this many steps.
  bool record(std::int64_t max_steps) {
    run_->reset(question_.run, {true});
    Outcome outcome;
    if (advance({}) != Stop::verdict) {
      return false;
    }
    run_->read_outcomes({&outcome, 1});
    steps_ = outcome.steps;
    if (outcome.cut_off || steps_ > max_steps ||
        (outcome.value != 0) != question_.failing_outcome) {
      return false;
    }
    spacing_ = steps_ / most_checkpoints + 1;
    run_->reset(question_.run, {true});
    for (std::int64_t step = 0; step <= steps_; step += spacing_) {
      advance({.steps = step});
      run_->save(checkpoints_.emplace_back());
    }
    return true;
  }

  CriticalStates find() {
    found_.transition.steps = steps_;
    const std::optional<std::int64_t> point = last_open_point();
    const std::int64_t step = point.value_or(0) / points_per_state_;
    if (!point) {
      found_.transition.kind = CriticalKind::from_start;
      const Snapshot start = entry_of(0);
      measure(start, nullptr);
    } else if (*point % 2 == 0 && !question_.is_discrete) {
      blame_time(step);
    } else {
      blame_transition(step + 1);
    }
    const std::int64_t first_later = point ? step + 1 : 0;
    found_.transition.untried_states =
        steps_ + 1 - first_later - std::distance(tried_.lower_bound(first_later), tried_.end());
    return std::move(found_);
  }

 private:
  Stop advance(const Until& until) {
    const Stop stop = run_->advance(until);
    if (stop == Stop::abandoned) {
      throw Interrupted();
    }
    return stop;
  }

  void resume(const Snapshot& state) { run_->restore(state, state.key); }

  Snapshot saved() const {
    Snapshot state;
    run_->save(state);
    return state;
  }

  /// Leaves the run in the state that this step has led to, as do the next two methods.
  Snapshot entry_of(std::int64_t step) {
    resume(checkpoints_[static_cast<std::size_t>(step / spacing_)]);
    advance({.steps = step});
    return saved();
  }

  Snapshot later(const Snapshot& entry, double time) {
    resume(entry);
    if (time > run_->time()) {
      advance({.time = time});
    }
    return saved();
  }

  /// The state just before the next transition.
  Snapshot exit_of(std::int64_t step) {
    const Snapshot entry = entry_of(step);
    advance({.steps = step + 1});
    const double end = run_->time();
    return later(entry, question_.is_discrete ? 0 : end - moment_at(end));
  }

  /// The points of a run are the entries of its states, and in continuous time their exits too.
  bool is_near_certain_at(std::int64_t point) {
    const std::int64_t step = point / points_per_state_;
    tried_.insert(step);
    return risks_.is_near_certain(point % points_per_state_ == 0 ? entry_of(step) : exit_of(step));
  }

  /// The last point at which failure was not near certain.
  std::optional<std::int64_t> last_open_point() {
    // In discrete time the last state decides the goal, and in continuous time its exit does.
    const std::int64_t end = steps_ * points_per_state_ + (question_.is_discrete ? 0 : 1);
    if (question_.is_discrete) {
      tried_.insert(steps_);
    }
    std::int64_t certain = end;
    while (certain > 0) {
      const std::int64_t stride =
          risks_.cost() < budget_for_every_state ? 1 : 1 + (end - certain) / 2;
      std::int64_t open = std::max<std::int64_t>(certain - stride, 0);
      if (is_near_certain_at(open)) {
        certain = open;
        continue;
      }
      while (certain - open > 1) {
        const std::int64_t middle = open + (certain - open) / 2;
        (is_near_certain_at(middle) ? certain : open) = middle;
      }
      return open;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Word> variables() const {
    const std::span<const Word> state = run_->state();
    return {state.begin(), state.end()};
  }

  void blame_transition(std::int64_t step) {
    CriticalTransition& transition = found_.transition;
    const Snapshot before = exit_of(step - 1);
    std::vector<Word> old_values = variables();
    const Snapshot after = entry_of(step);
    transition.step = step;
    transition.time = run_->time();
    if (question_.is_discrete && variables() == old_values) {
      transition.kind = CriticalKind::passing_of_time;
      transition.step = last_change_before(step);
      measure(entry_of(transition.step), &after);
      return;
    }
    found_.before = std::move(old_values);
    found_.after = variables();
    transition.is_last =
        step == steps_ &&
        (question_.is_discrete ||
         advance({.time = transition.time + moment_at(transition.time)}) == Stop::verdict);
    measure(before, &after);
  }

  /// The last step up to this one that has changed a variable, or 0.
  std::int64_t last_change_before(std::int64_t last) {
    entry_of(0);
    std::vector<Word> values = variables();
    std::int64_t change = 0;
    for (std::int64_t step = 1; step <= last; ++step) {
      advance({.steps = step});
      if (!std::ranges::equal(run_->state(), values)) {
        values = variables();
        change = step;
      }
    }
    return change;
  }

  /// When the goal is decided in the last state. Finding it needs no clones.
  double time_of_verdict(const Snapshot& entry, double start) {
    const auto has_ended = [&](double time) {
      resume(entry);
      return advance({.time = time}) == Stop::verdict;
    };
    double open = start;
    // At a very late time, adding 1 would change nothing.
    double ended = start + std::max(start, 1.0);
    while (ended < infinity && !has_ended(ended)) {
      ended = start + 2 * (ended - start);
    }
    for (int digit = 0; digit < std::numeric_limits<double>::digits; ++digit) {
      const double middle = open + (ended - open) / 2;
      (has_ended(middle) ? ended : open) = middle;
    }
    return ended;
  }

  void blame_time(std::int64_t step) {
    const Snapshot entry = entry_of(step);
    double open = run_->time();
    if (step < steps_) {
      exit_of(step);
    }
    double certain = step < steps_ ? run_->time() : time_of_verdict(entry, open);
    // The tests cannot tell times apart that are much closer than this leaves them.
    constexpr int bisections = 10;
    for (int round = 0; round < bisections; ++round) {
      const double middle = open + (certain - open) / 2;
      (risks_.is_near_certain(later(entry, middle)) ? certain : open) = middle;
    }
    found_.transition.kind = CriticalKind::passing_of_time;
    found_.transition.step = step;
    found_.transition.time = certain;
    const Snapshot after = later(entry, certain);
    measure(entry, &after);
  }

  /// Without a state after, both risks are that of the one before.
  void measure(const Snapshot& before, const Snapshot* after) {
    constexpr std::int64_t pilot_clones = 10;
    constexpr std::int64_t least_clones = 100;
    constexpr std::int64_t most_clones = 10'000;
    const std::int64_t spent = risks_.cost();
    risks_.measure(before, pilot_clones);
    if (after != nullptr) {
      risks_.measure(*after, pilot_clones);
    }
    CriticalTransition& transition = found_.transition;
    transition.clones = std::clamp(budget_for_measuring * pilot_clones / (risks_.cost() - spent),
                                   least_clones, most_clones);
    const auto estimate = [&](const Snapshot& state) {
      const auto [clones, failures, cut_off] = risks_.measure(state, transition.clones);
      transition.cut_off += cut_off;
      return std::pair(
          static_cast<double>(failures) / static_cast<double>(clones),
          Range{stats::clopper_pearson(failures, clones, question_.confidence).low,
                stats::clopper_pearson(failures + cut_off, clones, question_.confidence).high});
    };
    const std::pair first = estimate(before);
    std::tie(transition.risk_before, transition.interval_before) = first;
    std::tie(transition.risk_after, transition.interval_after) =
        after != nullptr ? estimate(*after) : first;
  }

  const CriticalQuestion& question_;
  std::unique_ptr<Run> run_;
  RiskEstimator risks_;
  std::int64_t points_per_state_;
  std::int64_t steps_ = 0;
  /// The run after 0, 1, 2 and so on times `spacing_` steps.
  std::vector<Snapshot> checkpoints_;
  std::int64_t spacing_ = 1;
  std::set<std::int64_t> tried_;  ///< the steps whose states have been tried
  CriticalStates found_;
};

}  // namespace

std::optional<CriticalStates> find_critical_transition(Simulator& simulator, const Request& request,
                                                       const CriticalQuestion& question,
                                                       const Execution& execution) {
  // The step limit counts from the start of a run, and would leave a late clone too few steps.
  Request longer = request;
  longer.max_steps = std::min(2 * request.max_steps, limits::count);
  CriticalSearch search(simulator, longer, question, execution);
  return search.record(request.max_steps) ? std::optional(search.find()) : std::nullopt;
}

}  // namespace sosie::explanation
