#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "runs/run.hpp"
#include "runs/runner.hpp"

namespace sosie::explanation {

/// The outcomes of some clones of one state.
struct CloneTally {
  std::int64_t clones = 0;
  std::int64_t failures = 0;
  std::int64_t cut_off = 0;
};

/// Estimates the risk of a paused run: the probability that its one goal will have the failing
/// outcome. Each call uses clones with keys of their own. All methods throw `Interrupted`, and
/// `InputError` if a clone meets a fault.
class RiskEstimator {
 public:
  /// The simulator's runs must be able to pause. The arguments must outlive the estimator.
  RiskEstimator(Simulator& simulator, const Request& request, bool failing_outcome,
                const Execution& execution);

  /// A sequential test of whether the risk is at least `near_certainty`.
  bool is_near_certain(const Snapshot& state);
  /// Makes a number of clones that is fixed beforehand, as an exact interval needs.
  CloneTally measure(const Snapshot& state, std::int64_t clones);
  /// The steps of all clones so far. Like every result, it does not depend on the threads.
  [[nodiscard]] std::int64_t cost() const { return cost_; }

 private:
  struct Clone {
    Stop stop = Stop::verdict;
    Outcome outcome = {};
    std::int64_t steps = 0;
    Diagnostic failure = {};
  };

  /// Tallies clones in the order of their keys, until there are `most` or `is_enough` says so.
  CloneTally tally(const Snapshot& state, std::int64_t most, std::size_t batch_size,
                   const std::function<bool(const CloneTally&)>& is_enough);
  std::vector<Clone> make_clones(const Snapshot& state, std::int64_t first, std::size_t count);
  void show_progress();

  const Execution& execution_;
  bool failing_outcome_;
  std::vector<std::unique_ptr<Run>> runs_;  ///< one for each thread
  std::uint64_t series_ = 0;
  std::int64_t clones_ = 0;
  std::int64_t cost_ = 0;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

}  // namespace sosie::explanation
