// The point of a weighted choice grows with its draw, so each option is chosen by one interval of
// draws. The recorder finds the ends of those intervals exactly, with the rounding of the
// interpreter. A later run can then repeat the choice by comparing its draw with them.

#include "engine/graph/step_recorder.hpp"

#include <algorithm>
#include <utility>

#include "engine/graph/graph_services.hpp"
#include "engine/program/picks.hpp"

namespace sosie::engine {
namespace {

using DrawCount = __uint128_t;

/// How many of all draws give a point below the running sum.
DrawCount draws_below(Word sum, Word total, bool on_reals) {
  if (on_reals) {
    return static_cast<DrawCount>(threshold_of(as_real(sum), as_real(total))) << spare_bits;
  }
  const auto divisor = static_cast<DrawCount>(total);
  return ((static_cast<DrawCount>(sum) << 64U) + divisor - 1) / divisor;
}

}  // namespace

const Service services::record_pick = [](RegisterMachine& machine, Word sums, Word count,
                                         Word on_reals, Word /*unused*/) {
  return static_cast<Word>(machine.runtime->step_recorder->pick(
      {machine.memory + sums, static_cast<std::size_t>(count)}, on_reals != 0));
};

StepRecorder::StepRecorder(GraphCode& code)
    : code_(code),
      call_(code.recorder.program),
      variables_(call_.cells(code.recorder.first_variable, code.chain.variables.size())),
      state_values_(
          call_.cells(code.recorder.state_values, code.readings.state_variables().size())),
      transition_values_(call_.cells(code.recorder.transition_values,
                                     code.readings.transition_variables().size())) {
  runtime_.step_recorder = this;
  call_.machine().runtime = &runtime_;
}

void StepRecorder::record(PackedState state, random::Stream stream) {
  code_.packing.unpack(state, variables_);
  stream_ = stream;
  // This first pick counts the draws that come before any real choice.
  picks_.assign(1, {.options = 1});
  last_draws_.assign(1, std::numeric_limits<std::uint64_t>::max());
  Word& is_read = call_.machine().memory[code_.recorder.is_read];
  is_read = 0;
  has_transition_ = true;
  const Status status = call_.run(code_.recorder_tiering);
  has_state_values_ = is_read != 0;
  has_transition_ &= status == Status::done;
  if (has_transition_) {
    code_.packing.pack(variables_, successor_);
  }
}

std::span<const StepRecorder::Pick> StepRecorder::picks() const {
  const bool first_is_needless = picks_.size() > 1 && picks_[0].draws == 0;
  return std::span(picks_).subspan(first_is_needless ? 1 : 0);
}

std::size_t StepRecorder::pick(std::span<const Word> running_sums, bool on_reals) {
  const Word total = running_sums.back();
  if (on_reals ? as_real(total) <= least_regular_total : total == 0) {
    has_transition_ = false;
  }
  if (!has_transition_) {
    return 0;
  }
  if (!on_reals && total == 1) {
    return static_cast<std::size_t>(std::ranges::find(running_sums, 1) - running_sums.begin());
  }
  const std::uint64_t draw = random::next(stream_);
  Pick made{.first_option = last_draws_.size(), .draws = 1};
  std::size_t chosen = 0;
  Word sum_before = 0;
  DrawCount first_draw = 0;
  for (std::size_t at = 0; at < running_sums.size(); ++at) {
    const Word sum = running_sums[at];
    const DrawCount end =
        sum == std::exchange(sum_before, sum) ? first_draw : draws_below(sum, total, on_reals);
    if (end == first_draw) {
      continue;
    }
    if (draw >= std::exchange(first_draw, end)) {
      chosen = at;
      made.chosen = made.options;
    }
    last_draws_.push_back(static_cast<std::uint64_t>(end - 1));
    ++made.options;
  }
  if (made.options == 1) {
    ++picks_.back().draws;
  } else {
    picks_.push_back(made);
  }
  return chosen;
}

}  // namespace sosie::engine
