#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "runs/simulator.hpp"

namespace sosie {

/// Names the random numbers with which a run goes on.
using StreamKey = std::uint64_t;

/// Where a run is to pause: at the first of these that it reaches. By default it runs to its end.
struct Until {
  /// It pauses in the state that holds at this time, after all transitions that are due then.
  double time = infinity;
  /// It pauses when it has made this many transitions or ticks since its start.
  std::int64_t steps = std::numeric_limits<std::int64_t>::max();
  /// It pauses in the first state whose importance is at least `upper_level`, or below
  /// `lower_level`.
  std::optional<double> upper_level = {};
  std::optional<double> lower_level = {};
};

/// Why `Run::advance` has returned. Where several reasons hold, it gives the first.
enum class Stop : std::uint8_t {
  verdict,    ///< the run is over: each goal is decided, or cut off by the step limit
  level,      ///< the run has paused at a level of importance
  steps,      ///< the run has paused after `Until::steps`
  time,       ///< the run has paused at `Until::time`
  failed,     ///< the model has a fault, which `Run::failure` describes
  abandoned,  ///< the flag that stops the job was set
};

/// A copy of a run. It fits every `Run` of the same model, observation and request, on any thread
/// and in either executor, and can be restored any number of times.
struct Snapshot {
  /// The key under which the run was going on.
  StreamKey key = 0;
  /// Only the simulator knows their meaning. Saving reuses their storage.
  std::vector<Word> words = {};
};

/// A run that can pause, be copied, and go on with other random numbers. One thread uses it at a
/// time. Pausing changes nothing: the rows and outcomes are those of the whole run, bit for bit.
class Run {
 public:
  Run() = default;
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  virtual ~Run() = default;

  /// Starts the run with this number, and pauses in its initial state. If that already ends the
  /// run, the next `advance` says so.
  virtual void reset(std::int64_t number, const GoalSet& goals) = 0;
  /// Returns at once if the run has ended, or is already where it should pause. A run does not
  /// pause for a time in a state that lasts for ever, but comes to its verdict.
  virtual Stop advance(const Until& until) = 0;

  /// Throws `std::logic_error` if the run has failed, was abandoned, or has not been started.
  virtual void save(Snapshot& snapshot) const = 0;
  /// With `snapshot.key`, the run goes on exactly as the saved one would. With any other key it
  /// draws its whole future afresh, given its past: that includes the order of turns, the loss of
  /// messages that have not yet arrived, and what is left of pending delays. Copies under different
  /// keys are independent given the snapshot, and one key may serve many snapshots.
  ///
  /// The past includes the team and all initial values, such as the ticks of a model's events.
  /// Throws `std::logic_error` if the snapshot is of another program.
  virtual void restore(const Snapshot& snapshot, StreamKey key) = 0;

  /// The model's own variables at `time()`, without monitors and mailboxes. Equal values give equal
  /// words, and the span lasts until the next call of any method.
  ///
  /// Variables come in their declared order, with a word for each scalar and for each clock. A set
  /// or queue is its size and then its elements, filled up with zeros. A constituent is its number
  /// in the entity table, or -1 for none. A system of systems goes on with the next tick and the
  /// period of each event, and with the number, presence, attributes and variables of each member
  /// of the team.
  [[nodiscard]] virtual std::span<const Word> state() const = 0;
  /// Fills in one outcome for each goal. In a paused run the goals have seen all that came before
  /// `time()`. One that is still open is marked as cut off, with the value that it has so far.
  virtual void read_outcomes(std::span<Outcome> outcomes) const = 0;
  /// How far the run has come. In discrete time this equals `steps()`.
  [[nodiscard]] virtual double time() const = 0;
  [[nodiscard]] virtual std::int64_t steps() const = 0;
  /// The simulator's importance function when the current state was entered, or 0 without one.
  [[nodiscard]] virtual double importance() const = 0;
  /// Why the run has failed, if it has.
  [[nodiscard]] virtual Diagnostic failure() const = 0;
};

}  // namespace sosie
