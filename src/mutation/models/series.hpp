#pragma once

#include "mutation/criterion.hpp"
#include "mutation/session.hpp"
#include "runs/simulator.hpp"

namespace sosie::mutation {

/// The runs of one version of a model in one test.
struct Series {
  enum class End : std::uint8_t { complete, stopped, failed, cut_off };

  End end = End::complete;
  Samples samples = {};
  /// Of a series that has failed or was cut off: its last run, and what a failed one has said.
  std::int64_t run = 0;
  std::string message = {};
};

/// On this thread. Given the original's samples, it ends at the first run that is cut off in a goal
/// in which none of the original's was.
Series run_series(Simulator& simulator, const Request& request, std::int64_t runs,
                  const Samples* original, Session& session);

/// A pair of runs counts for a goal unless one of them was cut off.
Trial compare(const Samples& original, const Samples& mutant, const Criterion& criterion);

}  // namespace sosie::mutation
