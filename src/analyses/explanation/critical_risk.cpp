// The risk of a state, from clones of the run that go on with fresh random numbers. A sequential
// test tells near certainty from an ordinary risk after a few clones. Threads make clones in
// batches, but the test takes them in order and drops the rest of a batch, so threads change no
// result.

#include "analyses/explanation/critical_risk.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/explanation/violation.hpp"
#include "runs/parallel.hpp"
#include "stats/sprt.hpp"
#include "support/error.hpp"
#include "support/interrupted.hpp"
#include "support/random.hpp"

namespace sosie::explanation {
namespace {

/// Restoring a run costs about as much as so many of its steps.
constexpr std::int64_t steps_to_restore = 20;

double share_of(const CloneTally& tally) {
  return static_cast<double>(tally.failures) / static_cast<double>(tally.clones);
}

/// A search tests many states with a high risk and stops at the first with a lower one. So that
/// answer needs a high likelihood ratio against `near_certainty` itself, without an indifference.
bool is_surely_lower(const CloneTally& tally) {
  constexpr double least_log_ratio = 10;
  const double share = share_of(tally);
  const auto term = [](double seen, double expected) {
    return seen > 0 ? seen * std::log(seen / expected) : 0;
  };
  const double divergence = term(share, near_certainty) + term(1 - share, 1 - near_certainty);
  const double log_ratio = static_cast<double>(tally.clones) * divergence;
  return log_ratio > least_log_ratio && share < near_certainty;
}

}  // namespace

RiskEstimator::RiskEstimator(Simulator& simulator, const Request& request, bool failing_outcome,
                             const Execution& execution)
    : execution_(execution), failing_outcome_(failing_outcome) {
  for (int thread = 0; thread < execution.threads; ++thread) {
    runs_.push_back(simulator.open_run(request, or_never(execution.interrupt)));
  }
}

bool RiskEstimator::is_near_certain(const Snapshot& state) {
  constexpr double indifference = 0.02;
  constexpr double error = 0.01;
  constexpr std::int64_t most_clones = 4000;
  constexpr std::int64_t most_steps = 200'000'000;
  const stats::Sprt test(near_certainty, indifference, error, error);
  const std::int64_t spent = cost_;
  const auto is_enough = [&](const CloneTally& so_far) {
    const stats::Sprt::Side side = test.decide(so_far.failures, so_far.clones - so_far.failures);
    return side == stats::Sprt::Side::above || is_surely_lower(so_far) ||
           cost_ - spent > most_steps;
  };
  return share_of(tally(state, most_clones, std::max<std::size_t>(16, 2 * runs_.size()),
                        is_enough)) >= near_certainty;
}

CloneTally RiskEstimator::measure(const Snapshot& state, std::int64_t clones) {
  return tally(state, clones, 32 * runs_.size(), [](const CloneTally&) { return false; });
}

CloneTally RiskEstimator::tally(const Snapshot& state, std::int64_t most, std::size_t batch_size,
                                const std::function<bool(const CloneTally&)>& is_enough) {
  ++series_;
  CloneTally made;
  while (made.clones < most) {
    const std::size_t count = std::min(batch_size, static_cast<std::size_t>(most - made.clones));
    for (const Clone& clone : make_clones(state, made.clones, count)) {
      if (clone.stop == Stop::failed) {
        throw InputError("the model has a fault in another continuation of this run")
            .with_note(clone.failure);
      }
      if (clone.stop != Stop::verdict || or_never(execution_.interrupt)) {
        throw Interrupted();
      }
      ++clones_;
      cost_ += steps_to_restore + clone.steps;
      ++made.clones;
      made.cut_off += clone.outcome.cut_off ? 1 : 0;
      made.failures +=
          !clone.outcome.cut_off && (clone.outcome.value != 0) == failing_outcome_ ? 1 : 0;
      if (is_enough(made)) {
        return made;
      }
    }
  }
  return made;
}

std::vector<RiskEstimator::Clone> RiskEstimator::make_clones(const Snapshot& state,
                                                             std::int64_t first,
                                                             std::size_t count) {
  show_progress();
  std::vector<Clone> clones(count);
  std::atomic<std::size_t> next = 0;
  const StreamKey series = random::derive(state.key, series_);
  in_parallel(std::min(runs_.size(), count), execution_.threads, [&](std::size_t thread) {
    Run& run = *runs_[thread];
    for (std::size_t at = next++; at < count; at = next++) {
      Clone& clone = clones[at];
      run.restore(state, random::derive(series, static_cast<std::uint64_t>(first) + at));
      const std::int64_t start = run.steps();
      clone.stop = run.advance({});
      clone.steps = run.steps() - start;
      if (clone.stop == Stop::verdict) {
        run.read_outcomes({&clone.outcome, 1});
      } else if (clone.stop == Stop::failed) {
        clone.failure = run.failure();
      }
    }
  });
  return clones;
}

void RiskEstimator::show_progress() {
  constexpr std::chrono::milliseconds interval{200};
  const auto now = std::chrono::steady_clock::now();
  if (execution_.on_progress && now - shown_at_ >= interval) {
    shown_at_ = now;
    execution_.on_progress(clones_);
  }
}

}  // namespace sosie::explanation
