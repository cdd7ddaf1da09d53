#include "engine/engine.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/fault_message.hpp"
#include "engine/interpret/interpreter.hpp"
#include "engine/runtime/feed.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/tuning.hpp"
#include "support/random.hpp"

namespace sosie::engine {

class Engine::EngineWorker final : public Worker {
 public:
  EngineWorker(Engine& engine, const Request& request, const std::atomic<bool>& stop,
               Tracer* tracer)
      : engine_(engine),
        lowered_(engine.lowered_),
        request_(request),
        memory_(static_cast<std::size_t>(lowered_.program.cells + 2 * padding)),
        runtime_{&stop, &rows_},
        machine_{memory_.data() + padding, &runtime_},
        interpreter_(lowered_.program) {
    const Model& model = engine.entity_table_.model();
    machine_.memory[cells::max_steps] = request.max_steps;
    if (!model.groups().empty()) {
      runtime_.team_runtime.emplace(engine.entity_table_, lowered_.layout, request.setup,
                                    machine_.memory);
    }
    if (lowered_.successor) {
      const Cell first = lowered_.layout.first_variable;
      runtime_.trap_search.emplace(*lowered_.successor, first, model.variables.size());
      runtime_.chain_state = {machine_.memory + first, model.variables.size()};
    }
    for (const auto& [first, table] : lowered_.layout.tables) {
      std::ranges::copy(table, machine_.memory + first);
    }
    if (const std::optional<RaceTables>& tables = lowered_.race) {
      runtime_.sojourns.emplace(
          *tables, runtime_.race.emplace(*tables, Caller(*tables, machine_, interpreter_, stop)));
    }
    if (engine.observation_.program != nullptr) {
      runtime_.feed =
          &feed_.emplace(engine.entity_table_, engine.observation_, lowered_, request, stop);
    }
    runtime_.path_evaluators.resize(lowered_.goals.size());
    for (std::size_t goal = 0; goal < lowered_.goals.size(); ++goal) {
      if (const PathFormula* nested = lowered_.goals[goal].nested) {
        runtime_.path_evaluators[goal].emplace(*nested, model.scheduling());
      }
    }
    interpreter_.tracer = tracer;
    interpreter_.should_yield = [this] {
      charge();
      return engine_.tiering_.compiled() != nullptr || *runtime_.stop;
    };
  }

  RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
    rows_reported_ = 0;
    if (feed_) {
      feed_->begin(number, goals);
    }
    Status status = attempt(number, goals);
    if (feed_) {
      if (const RunEnd end = feed_->states().finish(); end != RunEnd::complete) {
        return end;
      }
    } else if (status == Status::abandoned && !*runtime_.stop) {
      // The interpreter gave way to native code in a long run, which starts again there.
      status = attempt(number, goals);
    }
    if (status != Status::done) {
      return status == Status::faulted ? RunEnd::failed : RunEnd::abandoned;
    }
    const Word* const memory = machine_.memory;
    for (std::size_t goal = 0; goal < outcomes.size(); ++goal) {
      const bool cut_off = memory[cells::goal_pending(goal)] != 0;
      const bool says_nothing = cut_off && !lowered_.goals[goal].only_grows;
      outcomes[goal] = {says_nothing ? -infinity : as_real(memory[cells::goal_value(goal)]),
                        memory[cells::goal_steps(goal)], cut_off,
                        as_real(memory[cells::goal_time(goal)])};
    }
    return RunEnd::complete;
  }

  [[nodiscard]] Diagnostic failure() const override {
    if (feed_ && feed_->states().failure()) {
      return *feed_->states().failure();
    }
    return fault_message(compiled_ != nullptr ? compiled_->program() : lowered_.program, machine_,
                         engine_.entity_table_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// Keeps the memories of two threads off one cache line.
  static constexpr Cell padding = 16;
  /// Reading the clock would cost as much as a short native run.
  static constexpr Word native_steps_between_charges = 100'000;

  void prepare(std::int64_t number, const GoalSet& goals) {
    Word* const memory = machine_.memory;
    const std::uint64_t key = random::run_key(request_.seed, number);
    memory[cells::run_key] = static_cast<Word>(key);
    memory[cells::steps] = memory[cells::actor] = memory[cells::open_goals] = 0;
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
      memory[cells::open_goals] += memory[cells::goal_pending(goal)] = goals[goal] ? 1 : 0;
    }
    for (const StreamCell& stream : lowered_.layout.streams) {
      memory[stream.cell] = static_cast<Word>(random::derive(key, stream.key));
    }
    if (runtime_.team_runtime) {
      runtime_.team_runtime->begin_run(
          key, request_.team_of_run ? &request_.team_of_run(number) : nullptr);
    }
    rows_seen_ = 0;
  }

  Status attempt(std::int64_t number, const GoalSet& goals) {
    prepare(number, goals);
    if (compiled_ == nullptr) {
      resume_clock();
    }
    const Status status =
        compiled_ != nullptr ? compiled_->run(machine_) : interpreter_.run(machine_);
    ++uncharged_runs_;
    uncharged_steps_ += 1 + machine_.memory[cells::steps];
    if (status == Status::faulted) {
      return status;  // its message needs the code that has run
    }
    if (compiled_ == nullptr || uncharged_steps_ > native_steps_between_charges) {
      charge();
      if (engine_.tiering_.compiled() != nullptr) {
        resume_clock();
      }
    }
    return status;
  }

  /// Changes to the best code that there is.
  void resume_clock() {
    compiled_ = engine_.tiering_.compiled();
    charged_until_ = Clock::now();
  }

  void charge() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> spent = now - std::exchange(charged_until_, now);
    uncharged_steps_ = 0;
    engine_.tiering_.charge(compiled_, spent.count(), std::exchange(uncharged_runs_, 0));
  }

  /// A run that starts again repeats rows that have been reported.
  void report_row(double time, std::span<const Word> values) {
    if (++rows_seen_ > rows_reported_ && request_.rows) {
      ++rows_reported_;
      request_.rows(time, values);
    }
  }

  Engine& engine_;
  const Lowered& lowered_;
  const Request& request_;
  RowSink rows_ = [this](double time, std::span<const Word> values) { report_row(time, values); };
  std::vector<Word> memory_;
  std::optional<Feed> feed_;
  Runtime runtime_;
  RegisterMachine machine_;
  Interpreter interpreter_;
  const CompiledProgram* compiled_ = nullptr;
  Clock::time_point charged_until_;
  std::int64_t uncharged_runs_ = 0;
  Word uncharged_steps_ = 0;
  std::int64_t rows_seen_ = 0;
  std::int64_t rows_reported_ = 0;
};

Engine::Engine(const EntityTable& entity_table, Observation observation, Executor executor,
               CodeCache* cache)
    : entity_table_(entity_table),
      observation_(std::move(observation)),
      lowered_(lower(entity_table, observation_)),
      // Waiting for a program is no reason to compile.
      tiering_(lowered_.program,
               observation_.program != nullptr && executor == Executor::automatic
                   ? Executor::interpret
                   : executor,
               tuner_for(entity_table, observation_, lowered_.program), cache) {}

std::vector<std::string> Engine::team_of(const Request& request, std::int64_t run) const {
  TeamDraw draw(entity_table_, request.setup.team);
  draw.draw(random::run_key(request.seed, run));
  return names_of(entity_table_, draw.team());
}

std::unique_ptr<Worker> Engine::start(const Request& request, const std::atomic<bool>& stop) {
  return std::make_unique<EngineWorker>(*this, request, stop, nullptr);
}

std::unique_ptr<Worker> Engine::start_traced(const Request& request, const std::atomic<bool>& stop,
                                             Tracer& tracer) {
  return std::make_unique<EngineWorker>(*this, request, stop, &tracer);
}

}  // namespace sosie::engine
