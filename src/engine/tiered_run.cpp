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
/// Reading the clock would cost as much as a short native run.
constexpr Word native_steps_between_charges = 100'000;

}  // namespace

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
  if (lowered.searches_traps) {
    runtime_.trap_search.emplace(
        *code_.successors,
        std::span(machine_.memory + lowered.layout.first_variable, model.variables.size()),
        code_.observation.can_pause);
  }
  if (const std::optional<RaceTables>& tables = lowered.race) {
    runtime_.sojourns.emplace(
        *tables, runtime_.race.emplace(*tables, Caller(*tables, machine_, interpreter_, stop)));
  }
  if (code_.observation.program != nullptr) {
    runtime_.feed = &feed_.emplace(code_.entity_table, code_.observation, lowered, request_, stop);
  }
  runtime_.path_evaluators.resize(lowered.goals.size());
  for (std::size_t goal = 0; goal < lowered.goals.size(); ++goal) {
    if (const PathFormula* nested = lowered.goals[goal].nested) {
      runtime_.path_evaluators[goal].emplace(*nested, model.scheduling());
    }
  }
}

inline void TieredRun::seed_streams(std::uint64_t key) {
  for (const StreamCell& stream : code_.lowered.layout.streams) {
    machine_.memory[stream.cell] = static_cast<Word>(random::derive(key, stream.key));
  }
}

inline Status TieredRun::execute(bool resumes) {
  const Word steps_before = machine_.memory[cells::steps];
  Status status = Status::handed_over;
  if (is_interpreted()) {
    choose_code();
  }
  if (is_interpreted()) {
    status = interpreter_.run(machine_, resumes);
    if (status == Status::handed_over) {
      choose_code();
      resumes = true;
    }
  }
  if (compiled_ != nullptr) {
    status = compiled_->run(machine_, resumes);
  }
  uncharged_runs_ += status == Status::paused ? 0 : 1;
  uncharged_steps_ += 1 + machine_.memory[cells::steps] - steps_before;
  // The message of a fault needs the code that has run.
  if (status != Status::faulted &&
      (is_interpreted() || uncharged_steps_ > native_steps_between_charges)) {
    charge();
    if (code_.tiering.compiled() != nullptr) {
      choose_code();
    }
  }
  return status;
}

Status TieredRun::start(std::int64_t number, const GoalSet& goals) {
  if (feed_) {
    feed_->begin(number, goals);
  }
  Word* const memory = machine_.memory;
  const std::uint64_t key = random::run_key(request_.seed, number);
  memory[cells::run_key] = static_cast<Word>(key);
  memory[cells::steps] = memory[cells::actor] = memory[cells::open_goals] = 0;
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    memory[cells::open_goals] += memory[cells::goal_pending(goal)] = goals[goal] ? 1 : 0;
  }
  seed_streams(key);
  if (runtime_.team_runtime) {
    runtime_.team_runtime->begin_run(
        key, request_.team_of_run ? &request_.team_of_run(number) : nullptr);
  }
  return execute(false);
}

Status TieredRun::resume() {
  return execute(true);
}

Status TieredRun::redraw(std::uint64_t key, double time) {
  seed_streams(key);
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
  const Word* const memory = machine_.memory;
  for (std::size_t goal = 0; goal < outcomes.size(); ++goal) {
    const bool cut_off = memory[cells::goal_pending(goal)] != 0;
    const bool says_nothing = cut_off && is_over && !code_.lowered.goals[goal].only_grows;
    outcomes[goal] = {says_nothing ? -infinity : as_real(memory[cells::goal_value(goal)]),
                      memory[cells::goal_steps(goal)], cut_off,
                      as_real(memory[cells::goal_time(goal)])};
  }
}

Diagnostic TieredRun::failure() const {
  if (feed_) {
    if (const std::optional<Diagnostic>& of_program = feed_->states().failure()) {
      return *of_program;
    }
  }
  return fault_message(compiled_ != nullptr ? compiled_->program() : code_.lowered.program,
                       machine_, code_.entity_table);
}

void TieredRun::choose_code() {
  compiled_ = code_.tiering.compiled();
  charged_until_ = Clock::now();
}

void TieredRun::charge() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> spent = now - std::exchange(charged_until_, now);
  uncharged_steps_ = 0;
  code_.tiering.charge(compiled_, spent.count(), std::exchange(uncharged_runs_, 0));
}

}  // namespace sosie::engine
