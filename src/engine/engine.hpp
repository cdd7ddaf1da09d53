#pragma once

#include <memory>

#include "engine/interpret/tracer.hpp"
#include "engine/lower/lower.hpp"
#include "engine/tiering.hpp"
#include "runs/simulator.hpp"

namespace sosie::engine {

/// Simulates a model, in the interpreter or as native code.
class Engine final : public Simulator {
 public:
  /// Throws `InputError` if the model is over a limit. The entity table and any cache must outlive
  /// the engine.
  Engine(const EntityTable& entity_table, Observation observation, Executor executor,
         CodeCache* cache = nullptr);

  [[nodiscard]] std::size_t goal_count() const override { return lowered_.goals.size(); }
  [[nodiscard]] Range support(std::size_t goal) const override {
    return lowered_.goals[goal].support;
  }
  std::unique_ptr<Worker> start(const Request& request, const std::atomic<bool>& stop) override;
  /// For an engine that only interprets, of a traced observation.
  std::unique_ptr<Worker> start_traced(const Request& request, const std::atomic<bool>& stop,
                                       Tracer& tracer);
  void anticipate(std::int64_t runs, int threads) override { tiering_.anticipate(runs, threads); }

  [[nodiscard]] const Observation& observation() const { return observation_; }
  [[nodiscard]] const Program& program() const { return lowered_.program; }
  /// The entities of the team that a run draws, or is given.
  [[nodiscard]] std::vector<std::string> team_of(const Request& request, std::int64_t run) const;
  /// How long compiling took; empty if the model has only been interpreted.
  [[nodiscard]] std::optional<double> compile_seconds() const { return tiering_.compile_seconds(); }

 private:
  class EngineWorker;

  const EntityTable& entity_table_;
  Observation observation_;
  Lowered lowered_;
  Tiering tiering_;
};

}  // namespace sosie::engine
