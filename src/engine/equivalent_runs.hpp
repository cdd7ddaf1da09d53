#pragma once

#include "engine/tiered_run.hpp"

namespace sosie::engine {

/// Makes a chain's runs, for one thread, with a program that is equivalent to its plain one: the
/// walker of a graph, or tuned code.
class EquivalentRuns {
 public:
  /// All that the arguments refer to must outlive it.
  EquivalentRuns(const SharedCode& equivalent, const Lowered& plain, const Request& request,
                 const std::atomic<bool>& stop)
      : plain_(plain), run_(equivalent, request, stop, nullptr) {}

  /// If it returns false, the run must be made by the plain program, and may well fail.
  bool make(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) {
    const bool is_complete = run_.start(number, goals) == Status::done;
    // Only the plain program knows whether a sum of its rewards can shrink.
    read_outcomes_from(
        plain_, [memory = run_.memory()](Cell cell) { return memory[cell]; }, outcomes, true);
    return is_complete;
  }

  /// The steps of the last run.
  [[nodiscard]] std::int64_t steps() const { return run_.memory()[cells::steps]; }

 protected:
  TieredRun& run() { return run_; }

 private:
  const Lowered& plain_;
  TieredRun run_;
};

}  // namespace sosie::engine
