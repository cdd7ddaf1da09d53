// On-stack replacement through memory. All executors keep a run in the same cells and services, and
// the program can store its registers there and load them again (lower/pauses.cpp). So when native
// code becomes ready, the interpreter leaves the run at its next step, and native code resumes it.
// A step that takes longer than compiling does is left at once, at the price of compiling again.

#include "engine/tiered_run.hpp"

#include <algorithm>
#include <utility>

#include "engine/fault_message.hpp"
#include "support/interrupted.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

/// This keeps the memories of two threads off one cache line.
constexpr Cell padding_cells = 16;

}  // namespace

std::shared_ptr<TrapProver> trap_prover_for(const SharedCode& code) {
  return code.lowered.searches_traps ? std::make_shared<TrapProver>(*code.successors) : nullptr;
}

void add_goal_services(Runtime& runtime, const SharedCode& code, std::span<const Word> state,
                       std::shared_ptr<TrapProver> prover) {
  if (prover) {
    runtime.trap_search.emplace(std::move(prover), state, code.observation.can_pause);
  }
  runtime.path_evaluators.resize(code.lowered.goals.size());
  for (std::size_t goal = 0; goal < code.lowered.goals.size(); ++goal) {
    if (const PathFormula* nested = code.lowered.goals[goal].nested) {
      runtime.path_evaluators[goal].emplace(*nested, code.entity_table.model().scheduling(),
                                            code.observation.on_path_verdict);
    }
  }
}

TieredRun::TieredRun(const SharedCode& code, const Request& request, const std::atomic<bool>& stop,
                     Tracer* tracer)
    : code_(code),
      request_(request),
      memory_(static_cast<std::size_t>(code.lowered.program.cells + 2 * padding_cells)),
      runtime_{&stop, &request.rows},
      machine_{memory_.data() + padding_cells, &runtime_},
      interpreter_(code.lowered.program) {
  machine_.memory[cells::max_steps] = request.max_steps;
  for (const auto& [first, table] : code.lowered.layout.tables) {
    std::ranges::copy(table, machine_.memory + first);
  }
  add_services(stop);
  interpreter_.tracer = tracer;
  interpreter_.poll = [this](const LoopEntry& entry) { return poll(entry); };
}

std::optional<Status> TieredRun::poll(const LoopEntry& entry) {
  charge();
  if (runtime_.stop->load()) {
    return Status::abandoned;
  }
  const CompiledProgram* const compiled = code_.tiering.compiled();
  if (compiled == nullptr) {
    return std::nullopt;
  }
  std::optional<Status> status;
  if (std::exchange(interpreter_.hands_over, true)) {
    if (Clock::now() < handover_deadline_) {
      return std::nullopt;
    }
    status = finish_natively(entry);
  }
  // The rest of a long step already gains from the routines that it calls.
  compiled->attach(machine_);
  const std::chrono::duration<double> cost(
      CompiledProgram::expected_seconds(code_.lowered.program));
  handover_deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(cost);
  return status;
}

std::optional<Status> TieredRun::finish_natively(const LoopEntry& entry) {
  const Program program = with_continuation(code_.lowered.program, entry);
  if (CompiledProgram::expected_seconds(program) == infinity) {
    return std::nullopt;
  }
  std::optional<CompiledProgram> compiled;
  try {
    compiled.emplace(program);
  } catch (const Interrupted&) {
    return std::nullopt;  // the job comes to its end in the interpreter
  }
  return compiled->run(machine_);
}

void TieredRun::add_services(const std::atomic<bool>& stop) {
  const Lowered& lowered = code_.lowered;
  const Model& model = code_.entity_table.model();
  if (!model.groups().empty()) {
    runtime_.team_runtime.emplace(code_.entity_table, lowered.layout, request_.setup,
                                  machine_.memory);
  }
  const std::span state(machine_.memory + lowered.layout.first_variable,
                        lowered.searches_traps ? model.variables.size() : 0);
  add_goal_services(runtime_, code_, state, trap_prover_for(code_));
  if (const std::optional<RaceTables>& tables = lowered.race) {
    runtime_.sojourns.emplace(
        *tables, runtime_.race.emplace(*tables, Caller(*tables, machine_, interpreter_, stop)));
  }
  if (code_.observation.program != nullptr) {
    runtime_.feed = &feed_.emplace(code_.entity_table, code_.observation, lowered, request_, stop);
  }
}

inline Status TieredRun::execute(bool resumes) {
  if (is_interpreted()) {
    choose_code();
  }
  if (!is_interpreted()) {
    return compiled_->run(machine_, resumes);
  }
  const Status status = interpreter_.run(machine_, resumes);
  if (status == Status::handed_over) {
    choose_code();
    return compiled_->run(machine_, true);
  }
  uncharged_runs_ += status == Status::paused ? 0 : 1;
  charge();
  return status;
}

Status TieredRun::start(std::int64_t number, const GoalSet& goals) {
  if (feed_) {
    feed_->begin(number, goals);
  }
  const std::uint64_t key = random::run_key(request_.seed, number);
  prepare_cells(code_.lowered, key, goals, cell_at());
  if (runtime_.team_runtime) {
    runtime_.team_runtime->begin_run(
        key, request_.team_of_run ? &request_.team_of_run(number) : nullptr);
  }
  return execute(false);
}

RunEnd TieredRun::conclude(Status status, std::span<Outcome> outcomes) const {
  if (status != Status::done) {
    return status == Status::faulted ? RunEnd::failed : RunEnd::abandoned;
  }
  read_outcomes(outcomes, true);
  return RunEnd::complete;
}

Status TieredRun::resume() {
  return execute(true);
}

Status TieredRun::redraw(std::uint64_t key, double time) {
  seed_streams(code_.lowered.layout, key, cell_at());
  if (runtime_.team_runtime) {
    runtime_.team_runtime->redraw(key);
  }
  if (!runtime_.sojourns) {
    return Status::done;
  }
  if (is_interpreted()) {
    choose_code();
  }
  if (compiled_ != nullptr) {
    compiled_->attach(machine_);
  }
  return until_halted([&] { runtime_.sojourns->redraw(time); });
}

void TieredRun::transfer(Archive& archive) {
  for (const CellRange& range : code_.lowered.layout.lasting) {
    archive.array(machine_.memory + range.first, static_cast<std::size_t>(range.end - range.first));
  }
  for (const StreamCell& stream : code_.lowered.layout.streams) {
    archive.values(machine_.memory[stream.cell]);
  }
  const auto transfer_part = [&](auto& part) {
    if (part) {
      part->transfer(archive);
    }
  };
  transfer_part(runtime_.team_runtime);
  transfer_part(runtime_.trap_search);
  transfer_part(runtime_.race);
  transfer_part(runtime_.sojourns);
  std::ranges::for_each(runtime_.path_evaluators, transfer_part);
}

void TieredRun::read_outcomes(std::span<Outcome> outcomes, bool is_over) const {
  read_outcomes_from(code_.lowered, cell_at(), outcomes, is_over);
}

Diagnostic TieredRun::failure() const {
  if (feed_) {
    if (const std::optional<Diagnostic>& of_program = feed_->states().failure()) {
      return *of_program;
    }
  }
  return fault_message(code_.lowered.program, machine_, code_.entity_table);
}

void TieredRun::choose_code() {
  compiled_ = code_.tiering.compiled();
  charged_until_ = Clock::now();
}

void TieredRun::charge() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> spent = now - std::exchange(charged_until_, now);
  code_.tiering.charge(spent.count(), std::exchange(uncharged_runs_, 0));
}

}  // namespace sosie::engine
