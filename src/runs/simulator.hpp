#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/setup.hpp"
#include "support/diagnostic.hpp"
#include "support/limits.hpp"
#include "support/range.hpp"

namespace sosie {

class Run;
class SuccessorGenerator;

/// For each goal of a simulator, whether it is asked for.
using GoalSet = std::vector<bool>;

/// What one run says about one goal.
struct Outcome {
  /// 1 or 0 for a probability, or the measured number. After a cut, a lower bound.
  double value = 0;
  std::int64_t steps = 0;
  bool cut_off = false;  ///< by the step limit, before the goal was decided
  double time = 0;       ///< when the deciding state began, if the simulator was built to tell
};

/// Receives the time and the watched values of each state of a run. A constituent is given by its
/// number in the entity table, or -1 for none.
using RowSink = std::function<void(double time, std::span<const Word> values)>;

/// What stays the same over a series of runs.
struct Request {
  std::uint64_t seed = 0;
  std::int64_t max_steps = limits::default_max_steps;
  Setup setup = {};
  RowSink rows = {};
  /// If given, each run's team, in place of the setup's. It is called from all threads.
  std::function<const Team&(std::int64_t run)> team_of_run = {};
};

enum class RunEnd : std::uint8_t { complete, failed, abandoned };

/// Makes runs for one thread. A goal's outcome is a pure function of the request and the run's
/// number: it depends neither on earlier runs nor on which other goals are asked for.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  /// Fills the outcomes of the goals asked for.
  virtual RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) = 0;
  /// Why the last run failed, if it did.
  [[nodiscard]] virtual Diagnostic failure() const = 0;

  // A worker may be faster if it makes several runs at once. These let it, and change no run.

  /// Says that the runs before `end` will be asked for in order, all with the same goals.
  virtual void expect_runs_before(std::int64_t /*end*/) {}
  /// Gives the outcomes of consecutive runs from `first` on that it has completed ahead of their
  /// turn, one run after the other. They are all expected runs, and are valid until the next call
  /// of `run`.
  virtual std::span<const Outcome> made_ahead(std::int64_t /*first*/) { return {}; }
  /// For a caller that is free to choose how many consecutive runs it asks for, this gives the
  /// number to choose in place of the one that it proposes.
  virtual std::int64_t batch_size(std::int64_t proposed) { return proposed; }
};

/// All that an analysis sees of a model.
class Simulator {
 public:
  Simulator() = default;
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  virtual ~Simulator() = default;

  [[nodiscard]] virtual std::size_t goal_count() const = 0;
  /// The values that a goal's outcome is known to lie between.
  [[nodiscard]] virtual Range support(std::size_t goal) const = 0;

  /// A worker abandons its run soon after `stop` is set. Both arguments must outlive it.
  virtual std::unique_ptr<Worker> start(const Request& request, const std::atomic<bool>& stop) = 0;

  /// Gives a run that can pause and be copied (runs/run.hpp), with the same arguments as `start`.
  /// It is null if the simulator makes only whole runs, as a user's program does.
  virtual std::unique_ptr<Run> open_run(const Request& request, const std::atomic<bool>& stop);
  /// Gives the successors of states (runs/successors.hpp). It is null unless the model is a Markov
  /// chain.
  virtual std::unique_ptr<SuccessorGenerator> open_successors();

  /// Says that at least this many runs will follow, so that the simulator can prepare.
  virtual void anticipate(std::int64_t runs, int threads) = 0;
};

}  // namespace sosie
