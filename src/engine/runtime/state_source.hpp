#pragma once

#include <memory>

#include "engine/lower/slots.hpp"
#include "runs/simulator.hpp"
#include "support/diagnostic.hpp"

namespace sosie::engine {

/// The states of one run after another, for one thread.
class StateStream {
 public:
  /// A step is `none` if the run has failed or was abandoned, and `finish` tells which.
  enum class Step : std::uint8_t { none, state, last_state };

  StateStream() = default;
  StateStream(const StateStream&) = delete;
  StateStream& operator=(const StateStream&) = delete;
  virtual ~StateStream() = default;

  /// No state after `last_tick` is asked for. Throws `InputError` if no run can be started.
  virtual void begin(std::int64_t run, const Team& team, std::int64_t last_tick) = 0;
  /// Moves on to the state of the next tick. It throws nothing, since native code calls it.
  virtual Step next() noexcept = 0;
  /// The values in that state, one for each slot.
  [[nodiscard]] virtual const std::vector<Word>& values() const = 0;
  /// Ends the run, of which no further state is needed.
  virtual RunEnd finish() = 0;
  /// It is empty unless the source has made the last run fail.
  [[nodiscard]] virtual const std::optional<Diagnostic>& failure() const = 0;
};

/// A simulator outside the engine, such as a user's program, whose states the goals are to judge.
class StateSource {
 public:
  virtual ~StateSource() = default;

  /// All arguments must outlive the stream.
  [[nodiscard]] virtual std::unique_ptr<StateStream> open(const EntityTable& entity_table,
                                                          const std::vector<Slot>& slots,
                                                          const Request& request,
                                                          const std::atomic<bool>& stop) const = 0;
};

}  // namespace sosie::engine
