#pragma once

#include <chrono>
#include <optional>

#include "engine/interpret/interpreter.hpp"
#include "engine/run_cells.hpp"
#include "engine/runtime/feed.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/tiering.hpp"

namespace sosie::engine {

/// What the runs of all threads of one engine share.
struct SharedCode {
  const EntityTable& entity_table;
  const Observation& observation;
  const Lowered& lowered;
  Tiering& tiering;
  SuccessorCode* successors = nullptr;  ///< given if the program searches for traps
};

/// It is null unless the program searches for traps.
std::shared_ptr<TrapProver> trap_prover_for(const SharedCode& code);
/// Gives a run the services that its goals need. `state` is where a chain's variables are found.
void add_goal_services(Runtime& runtime, const SharedCode& code, std::span<const Word> state,
                       std::shared_ptr<TrapProver> prover);

/// The memory and the services of one run at a time. It executes the program in the best code that
/// there is, and moves a run from the interpreter to native code as soon as that is ready.
class TieredRun {
 public:
  /// All that the arguments refer to must outlive it. The tracer may be null.
  TieredRun(const SharedCode& code, const Request& request, const std::atomic<bool>& stop,
            Tracer* tracer);
  TieredRun(const TieredRun&) = delete;
  TieredRun& operator=(const TieredRun&) = delete;

  /// Starts the run with this number, and executes it until it ends or pauses.
  Status start(std::int64_t number, const GoalSet& goals);
  /// Says how a whole run has ended, and fills the outcomes if it is complete.
  RunEnd conclude(Status status, std::span<Outcome> outcomes) const;
  /// Executes a paused run until it ends or pauses again.
  Status resume();
  /// Gives a paused run other random numbers, for all that comes after `time`.
  Status redraw(std::uint64_t key, double time);
  /// Copies all that a paused run needs to go on.
  void transfer(Archive& archive);

  [[nodiscard]] bool is_interpreted() const { return compiled_ == nullptr; }
  [[nodiscard]] Word* memory() const { return machine_.memory; }
  [[nodiscard]] Runtime& runtime() { return runtime_; }
  /// With `is_over`, a goal that was cut off keeps its value only if that is a lower bound.
  void read_outcomes(std::span<Outcome> outcomes, bool is_over) const;
  [[nodiscard]] Diagnostic failure() const;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] auto cell_at() const {
    return [memory = machine_.memory](Cell cell) -> Word& { return memory[cell]; };
  }
  void add_services(const std::atomic<bool>& stop);
  Status execute(bool resumes);
  std::optional<Status> poll(const LoopEntry& entry);
  /// Does the rest of an interpreted routine in native code. It gives nothing if it cannot.
  std::optional<Status> finish_natively(const LoopEntry& entry);
  /// Changes to the best code that there is, and starts to count time for it.
  void choose_code();
  /// Tells the tiering how long the interpreter has run.
  void charge();

  SharedCode code_;
  const Request& request_;
  std::vector<Word> memory_;
  std::optional<Feed> feed_;
  Runtime runtime_;
  RegisterMachine machine_;
  Interpreter interpreter_;
  const CompiledProgram* compiled_ = nullptr;
  Clock::time_point charged_until_;
  /// If the interpreter has not reached its next step by then, the step is left in the middle.
  Clock::time_point handover_deadline_;
  std::int64_t uncharged_runs_ = 0;
};

}  // namespace sosie::engine
