#pragma once

#include "engine/tiered_run.hpp"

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
class TunedRuns {
 public:
  /// `code` is that of the plain program. All that the arguments refer to must outlive it.
  TunedRuns(TunedCode& tuned, const SharedCode& code, const Request& request,
            const std::atomic<bool>& stop)
      : plain_(code.lowered),
        run_({code.entity_table, code.observation, tuned.lowered, tuned.tiering, code.successors},
             request, stop, nullptr) {}

  /// If it returns false, the run must be made by the plain program, and may well fail.
  bool make(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) {
    return run_.make_as(plain_, number, goals, outcomes);
  }
  /// The steps of the last run.
  [[nodiscard]] std::int64_t steps() const { return run_.memory()[cells::steps]; }

 private:
  const Lowered& plain_;
  TieredRun run_;
};

}  // namespace sosie::engine
