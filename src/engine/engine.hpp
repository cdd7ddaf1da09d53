#pragma once

#include <memory>
#include <mutex>

#include "engine/interpret/tracer.hpp"
#include "engine/lower/lower.hpp"
#include "engine/tiering.hpp"
#include "runs/simulator.hpp"

namespace sosie {
class Replayer;
}

namespace sosie::engine {

class ChainMethods;
class SuccessorCode;
struct SharedCode;

/// A change to the lowered program that keeps its runs.
struct Rewrite {
  std::function<void(Lowered&)> apply = {};
  /// Whether the change observes the runs, so that no other form of the model may make them.
  bool is_observer = false;
};

/// Simulates a model, in the interpreter or as native code.
class Engine final : public Simulator {
 public:
  /// Throws `InputError` if the model is over a limit. The entity table and any cache must outlive
  /// the engine.
  Engine(const EntityTable& entity_table, Observation observation, Executor executor,
         CodeCache* cache = nullptr, const Rewrite& rewrite = {});
  ~Engine() override;

  [[nodiscard]] std::size_t goal_count() const override { return lowered_.goals.size(); }
  [[nodiscard]] Range support(std::size_t goal) const override {
    return lowered_.goals[goal].support;
  }
  std::unique_ptr<Worker> start(const Request& request, const std::atomic<bool>& stop) override;
  /// The engine must only interpret, and its observation must be traced.
  std::unique_ptr<Worker> start_traced(const Request& request, const std::atomic<bool>& stop,
                                       Tracer& tracer);
  /// It is null unless the observation can pause.
  std::unique_ptr<Run> open_run(const Request& request, const std::atomic<bool>& stop) override;
  /// It is null unless the observation can replay, and the model is a system of systems that the
  /// engine itself runs. The engine and both arguments must outlive it.
  std::unique_ptr<Replayer> open_replayer(const Request& request, const std::atomic<bool>& stop);
  std::unique_ptr<SuccessorGenerator> open_successors() override;
  void anticipate(std::int64_t runs, int threads) override;

  [[nodiscard]] const Observation& observation() const { return observation_; }
  [[nodiscard]] const Program& program() const { return lowered_.program; }
  /// Names the entities of the team that a run draws or is given.
  [[nodiscard]] std::vector<std::string> team_of(const Request& request, std::int64_t run) const;
  /// How long compiling took; empty if the model has only been interpreted.
  [[nodiscard]] std::optional<double> compile_seconds() const;

  /// What a way of making runs needs of the engine.
  SharedCode shared_code();

 private:
  /// It is lowered on first use.
  SuccessorCode& successor_code();

  const EntityTable& entity_table_;
  Observation observation_;
  Executor executor_;
  Lowered lowered_;
  Tiering tiering_;
  std::once_flag has_successor_code_;
  std::unique_ptr<SuccessorCode> successor_code_;
  /// It is null unless the runs are those of a chain, and several methods can make them.
  std::unique_ptr<ChainMethods> chain_methods_;
};

}  // namespace sosie::engine
