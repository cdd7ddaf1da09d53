#pragma once

#include <vector>

#include "analyses/explanation/score.hpp"
#include "runs/runner.hpp"

namespace sosie::explanation {

/// Which runs to look at.
struct Scan {
  std::int64_t first = 0;
  std::int64_t runs = 1;
  bool stops_at_first_failure = false;
  /// It also stops once the runs have taken so many steps together.
  double most_steps = infinity;
};

struct FailingRuns {
  std::vector<std::int64_t> failing = {};  ///< in ascending order
  std::int64_t runs = 0;
  std::int64_t cut_off = 0;
  JobEnd end = {};
};

/// The simulator has the objective's goal, without its margin.
FailingRuns find_failing_runs(Simulator& simulator, const Request& request,
                              const localization::Objective& objective, const Scan& scan,
                              const Execution& execution);

}  // namespace sosie::explanation
