#pragma once

#include "engine/equivalent_runs.hpp"

namespace sosie::engine {

/// A chain's program with a copy of the step for each region that its runs visit, as native code.
struct TunedCode {
  explicit TunedCode(Lowered program)
      : lowered(std::move(program)), tiering(lowered.program, Executor::compile) {}

  const Lowered lowered;
  Tiering tiering;
};

/// Estimates how many seconds tuning will take, and is infinite if the program is too large.
double expected_seconds_of_tuning(const Program& plain);

/// The result is empty if too little would be gained.
std::optional<Lowered> tuned_program(const SharedCode& plain);

/// Makes runs with tuned code, for one thread.
class TunedRuns : public EquivalentRuns {
 public:
  /// `code` is that of the plain program. All that the arguments refer to must outlive it.
  TunedRuns(TunedCode& tuned, const SharedCode& code, const Request& request,
            const std::atomic<bool>& stop)
      : EquivalentRuns(
            {code.entity_table, code.observation, tuned.lowered, tuned.tiering, code.successors},
            code.lowered, request, stop) {}
};

}  // namespace sosie::engine
