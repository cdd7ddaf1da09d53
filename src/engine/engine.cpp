#include "engine/engine.hpp"

#include <utility>

#include "engine/chain_worker.hpp"
#include "engine/pausable_run.hpp"
#include "engine/replay/decisions.hpp"
#include "engine/replay/replayer.hpp"
#include "engine/successors/chain_generator.hpp"
#include "engine/successors/successor_code.hpp"
#include "engine/tiered_run.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

/// Makes whole runs, each with one call into the program.
class EngineWorker final : public Worker {
 public:
  EngineWorker(const SharedCode& code, const Request& request, const std::atomic<bool>& stop,
               Tracer* tracer)
      : run_(code, request, stop, tracer) {
    if (const Cell pause_cells = code.lowered.layout.pause_cells; pause_cells != 0) {
      set_pause(run_.memory() + pause_cells, {}, code.entity_table.model());
    }
    if (const Layout& layout = code.lowered.layout; layout.can_replay) {
      run_.runtime().decisions = &decisions_.emplace(code.entity_table, layout, run_.memory());
    }
  }

  RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
    const Status status = run_.start(number, goals);
    if (const Feed* const feed = run_.runtime().feed) {
      if (const RunEnd end = feed->states().finish(); end != RunEnd::complete) {
        return end;
      }
    }
    return run_.conclude(status, outcomes);
  }

  [[nodiscard]] Diagnostic failure() const override { return run_.failure(); }

 private:
  TieredRun run_;
  std::optional<Decisions> decisions_;  ///< a program that can replay calls it in any run
};

Lowered rewritten(Lowered lowered, const Rewrite& rewrite) {
  if (rewrite.apply) {
    rewrite.apply(lowered);
  }
  return lowered;
}

}  // namespace

Engine::Engine(const EntityTable& entity_table, Observation observation, Executor executor,
               CodeCache* cache, const Rewrite& rewrite)
    : entity_table_(entity_table),
      observation_(std::move(observation)),
      executor_(executor),
      lowered_(rewritten(lower(entity_table, observation_), rewrite)),
      // The time that is spent waiting for a user's program is no reason to compile.
      tiering_(lowered_.program,
               observation_.program != nullptr && executor == Executor::automatic
                   ? Executor::interpret
                   : executor,
               cache) {
  if (lowered_.searches_traps) {
    successor_code();
  }
  if (!rewrite.is_observer && executor != Executor::interpret &&
      ChainMethods::suit(entity_table.model(), observation_)) {
    chain_methods_ = std::make_unique<ChainMethods>(shared_code(), cache, rewrite.apply != nullptr);
  }
}

Engine::~Engine() = default;

SuccessorCode& Engine::successor_code() {
  std::call_once(has_successor_code_, [&] {
    // Most searches for traps are too small to be worth compiling, even where the runs are.
    const bool waits = lowered_.searches_traps && executor_ == Executor::compile;
    successor_code_ = std::make_unique<SuccessorCode>(entity_table_, observation_,
                                                      waits ? Executor::automatic : executor_);
  });
  return *successor_code_;
}

SharedCode Engine::shared_code() {
  return {entity_table_, observation_, lowered_, tiering_,
          lowered_.searches_traps ? &successor_code() : nullptr};
}

std::vector<std::string> Engine::team_of(const Request& request, std::int64_t run) const {
  TeamDraw draw(entity_table_, request.setup.team);
  draw.draw(random::run_key(request.seed, run));
  return names_of(entity_table_, draw.team());
}

std::unique_ptr<Worker> Engine::start(const Request& request, const std::atomic<bool>& stop) {
  if (chain_methods_) {
    return start_chain_worker(*chain_methods_, request, stop);
  }
  return std::make_unique<EngineWorker>(shared_code(), request, stop, nullptr);
}

void Engine::anticipate(std::int64_t runs, int threads) {
  // A chain's worker compares compiling with its other methods, and leaves to the tiering only what
  // happens within a long run.
  tiering_.anticipate(chain_methods_ ? 0 : runs, threads);
  if (chain_methods_) {
    chain_methods_->anticipate(runs, threads);
  }
}

std::optional<double> Engine::compile_seconds() const {
  const double of_methods = chain_methods_ ? chain_methods_->compile_seconds() : 0;
  const std::optional<double> of_program = tiering_.compile_seconds();
  return of_methods > 0 ? of_methods + of_program.value_or(0) : of_program;
}

std::unique_ptr<Worker> Engine::start_traced(const Request& request, const std::atomic<bool>& stop,
                                             Tracer& tracer) {
  return std::make_unique<EngineWorker>(shared_code(), request, stop, &tracer);
}

std::unique_ptr<Run> Engine::open_run(const Request& request, const std::atomic<bool>& stop) {
  if (!observation_.can_pause || observation_.program != nullptr || lowered_.layout.can_replay) {
    return nullptr;
  }
  return std::make_unique<PausableRun>(shared_code(), request, stop);
}

std::unique_ptr<Replayer> Engine::open_replayer(const Request& request,
                                                const std::atomic<bool>& stop) {
  return lowered_.layout.can_replay ? make_replayer(shared_code(), executor_, request, stop)
                                    : nullptr;
}

std::unique_ptr<SuccessorGenerator> Engine::open_successors() {
  if (!std::holds_alternative<MarkovChain>(entity_table_.model().dynamics)) {
    return nullptr;
  }
  return std::make_unique<ChainGenerator>(successor_code());
}

}  // namespace sosie::engine
