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
    memory_[cells::max_steps * lanes_ + lane] = request.max_steps;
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

WorkDone LaneRuns::make(std::int64_t first, std::int64_t count, const GoalSet& goals) {
  first_run_ = first;
  goal_count_ = goals.size();
  outcomes_.resize(static_cast<std::size_t>(count) * goal_count_);
  is_complete_.assign(static_cast<std::size_t>(count), 0);
  const std::vector<Word> is_goal_open(goals.begin(), goals.end());
  LaneStart start{random::key_of_seed(request_.seed), first, std::ranges::count(goals, true),
                  is_goal_open.data()};
  const LaneMask all_lanes = only_lane(lanes_) - 1;
  WorkDone done;
  LaneMask active = 0;
  while (!stop_.load(std::memory_order_relaxed)) {
    const LaneMask starting = lowest_lanes(all_lanes & ~active, first + count - start.first_run);
    active |= starting;
    if (active == 0) {
      break;
    }
    const EndedLanes ended = lane_code_.run(memory_, *this, active, starting, start);
    start.first_run += std::popcount(starting);
    active &= ~(ended.done | ended.failed);
    done = read_outcomes(ended.done, done);
  }
  return done;
}

WorkDone LaneRuns::read_outcomes(LaneMask lanes, WorkDone done) {
  // A store to a byte could change any member, so the loop reads none.
  const auto row_length = static_cast<Cell>(lanes_);
  const Cell numbers = lane_code_.plan().row_of_run_numbers();
  const std::int64_t first_run = first_run_;
  const std::size_t goal_count = goal_count_;
  const Word* const rows = memory_;
  const std::span outcomes(outcomes_);
  const std::span is_complete(is_complete_);
  for_each_lane(lanes, [&](std::size_t lane) {
    const auto at = [&](Cell row) { return (rows + row * row_length)[lane]; };
    const auto position = static_cast<std::size_t>(at(numbers) - first_run);
    is_complete[position] = 1;
    ++done.runs;
    done.steps += at(cells::steps);
    read_outcomes_from(lowered_, at, outcomes.subspan(position * goal_count, goal_count), true);
  });
  return done;
}

std::span<const Outcome> LaneRuns::complete_from(std::int64_t run) const {
  if (!is_in_batch(run)) {
    return {};
  }
  const auto first = static_cast<std::size_t>(run - first_run_);
  const std::span rest = std::span(is_complete_).subspan(first);
  const auto count =
      static_cast<std::size_t>(std::find(rest.begin(), rest.end(), 0) - rest.begin());
  return std::span(outcomes_).subspan(first * goal_count_, count * goal_count_);
}

}  // namespace sosie::engine
