#pragma once

#include <mutex>
#include <optional>

#include "engine/lower/chain/markov.hpp"
#include "engine/successors/state_packing.hpp"
#include "engine/tiering.hpp"

namespace sosie::engine {

/// The program that lists the successors of a chain's state, with its native code once that pays.
/// The generators of all threads share it.
class SuccessorCode {
 public:
  /// Throws `InputError` if the model is over a limit. The first two arguments must outlive it.
  SuccessorCode(const EntityTable& chain, const Observation& observation, Executor executor)
      : entity_table(chain),
        lowered(lower_successors(chain.model(), observation)),
        packing(chain.model()),
        executor_(executor) {}

  /// It is made on first use, so that a job that lists no successor compiles nothing for it.
  Tiering& tiering() {
    std::call_once(is_made_, [&] {
      const bool can_compile = CompiledProgram::expected_seconds(lowered.program) < infinity;
      tiering_.emplace(lowered.program, can_compile ? executor_ : Executor::interpret);
    });
    return tiering_.value();
  }

  const EntityTable& entity_table;
  const LoweredSuccessors lowered;
  const StatePacking packing;

 private:
  Executor executor_;
  std::once_flag is_made_;
  std::optional<Tiering> tiering_;
};

}  // namespace sosie::engine
