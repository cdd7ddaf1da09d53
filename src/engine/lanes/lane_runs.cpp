// Keeps the lanes of a vector busy. Whenever a run ends, its outcomes are read and the next run
// starts in its lane, so lanes stand empty only at the end of a batch.

#include "engine/lanes/lane_runs.hpp"

#include <cstring>

#include "engine/runtime/services.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t cache_line = 64;

Word* aligned_to_cache_line(std::vector<Word>& buffer) {
  void* start = buffer.data();
  std::size_t room = buffer.size() * sizeof(Word);
  return static_cast<Word*>(std::align(cache_line, room - cache_line, start, room));
}

}  // namespace

LaneRuns::LaneRuns(const LaneCode& lane_code, const SharedCode& code, const Request& request,
                   const std::atomic<bool>& stop)
    : lane_code_(lane_code),
      lowered_(code.lowered),
      request_(request),
      stop_(stop),
      lanes_(lane_code.lanes()),
      buffer_(lane_code.rows() * lanes_ + cache_line / sizeof(Word)),
      memory_(aligned_to_cache_line(buffer_)),
      position_in_lane_(lanes_),
      shown_memory_(static_cast<std::size_t>(lowered_.program.cells)),
      runtimes_(lanes_) {
  const Model& model = code.entity_table.model();
  const Cell first_variable = lowered_.layout.first_variable;
  for (Cell cell = first_variable; cell < first_variable + std::ssize(model.variables); ++cell) {
    (lane_code.plan().is_narrow(cell) ? narrow_cells_ : wide_cells_).push_back(cell);
  }
  const std::shared_ptr<TrapProver> prover = trap_prover_for(code);
  const std::span state(shown_memory_.data() + first_variable, model.variables.size());
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    word(cells::max_steps, lane) = request.max_steps;
    Runtime& runtime = runtimes_[lane];
    runtime.stop = &stop;
    add_goal_services(runtime, code, state, prover);
  }
}

void LaneRuns::show_state(std::size_t lane) {
  Word* const shown = shown_memory_.data();
  const Word* const rows = memory_;
  const auto lanes = static_cast<Cell>(lanes_);
  for (const Cell cell : wide_cells_) {
    shown[cell] = (rows + cell * lanes)[lane];
  }
  for (const Cell cell : narrow_cells_) {
    std::int32_t value = 0;
    const auto* const row = reinterpret_cast<const char*>(rows + cell * lanes);
    std::memcpy(&value, row + lane * sizeof(value), sizeof(value));
    shown[cell] = value;
  }
}

Word LaneRuns::serve(std::size_t lane, Service service, const std::array<Word, 4>& arguments) {
  if (service == services::review_chain || service == services::is_trapped) {
    show_state(lane);
  }
  RegisterMachine machine{shown_memory_.data(), &runtimes_[lane]};
  return service(machine, arguments[0], arguments[1], arguments[2], arguments[3]);
}

void LaneRuns::start(std::size_t lane, std::size_t position, const GoalSet& goals) {
  position_in_lane_[lane] = position;
  const std::int64_t number = first_run_ + static_cast<std::int64_t>(position);
  prepare_cells(lowered_, random::run_key(request_.seed, number), goals,
                [&](Cell cell) -> Word& { return word(cell, lane); });
}

WorkDone LaneRuns::make(std::int64_t first, std::int64_t count, const GoalSet& goals) {
  const auto end = static_cast<std::size_t>(count);
  const std::size_t goal_count = goals.size();
  first_run_ = first;
  outcomes_.resize(end * goal_count);
  is_complete_.assign(end, 0);
  WorkDone done;
  std::size_t next = 0;
  LaneMask active = 0;
  while ((active != 0 || next < end) && !stop_.load(std::memory_order_relaxed)) {
    LaneMask starting = 0;
    for_each_lane((only_lane(lanes_) - 1) & ~active, [&](std::size_t lane) {
      if (next < end) {
        start(lane, next++, goals);
        starting |= only_lane(lane);
      }
    });
    active |= starting;
    const EndedLanes ended = lane_code_.run(memory_, *this, active, starting);
    active &= ~(ended.done | ended.failed);
    for_each_lane(ended.done, [&](std::size_t lane) {
      const std::size_t position = position_in_lane_[lane];
      is_complete_[position] = 1;
      ++done.runs;
      done.steps += word(cells::steps, lane);
      read_outcomes_from(
          lowered_, [&](Cell cell) { return word(cell, lane); },
          std::span(outcomes_).subspan(position * goal_count, goal_count), true);
    });
  }
  return done;
}

}  // namespace sosie::engine
