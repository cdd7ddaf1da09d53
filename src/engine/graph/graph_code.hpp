#pragma once

#include "engine/lower/chain/markov.hpp"
#include "engine/successors/state_packing.hpp"
#include "engine/tiering.hpp"

namespace sosie::engine {

/// The two programs with which runs of a chain walk a `StateGraph`. All threads share them.
///
/// The *recorder* makes one step of the chain, and is compiled once that pays. The *walker* follows
/// the goals along the stored steps. It does not depend on the chain's commands, so it is small,
/// and mutants share its native code through the cache.
struct GraphCode {
  /// Throws `InputError` if a program is over a limit. The chain, the observation and any cache
  /// must outlive it.
  GraphCode(const Model& original, const Observation& observation, Readings readings_of_goals,
            CodeCache* cache)
      : chain(original),
        packing(original),
        readings(std::move(readings_of_goals)),
        recorder(lower_recorder(original, observation, readings)),
        walker(lower_walker(readings)),
        recorder_tiering(recorder.program, Executor::automatic),
        walker_tiering(walker.program, Executor::automatic, cache) {}

  const Model& chain;
  const StatePacking packing;
  const Readings readings;
  const LoweredRecorder recorder;
  const Lowered walker;
  Tiering recorder_tiering;
  Tiering walker_tiering;
};

}  // namespace sosie::engine
