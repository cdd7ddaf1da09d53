#pragma once

#include "engine/graph/graph_code.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/tiered_call.hpp"
#include "runs/successors.hpp"

namespace sosie::engine {

/// Makes one step of a chain as a run would, and notes how each of its choices depends on its draw.
class StepRecorder {
 public:
  /// A weighted choice. Its options are those that some draw leads to.
  struct Pick {
    std::size_t first_option = 0;
    std::size_t options = 0;
    std::size_t chosen = 0;
    /// The draws that are used up until the next pick. A choice with one option draws too.
    Word draws = 0;
  };

  /// The code must outlive it.
  explicit StepRecorder(GraphCode& code);

  /// Makes the step from this state, with the stream of choices at this position.
  void record(PackedState state, random::Stream stream);

  /// If not, the state's weights or readings have failed.
  [[nodiscard]] bool has_state_values() const { return has_state_values_; }
  /// If not, the state is a deadlock, or the step has failed.
  [[nodiscard]] bool has_transition() const { return has_transition_; }
  [[nodiscard]] std::span<const Word> state_values() const { return state_values_; }
  [[nodiscard]] std::span<const Word> transition_values() const { return transition_values_; }
  [[nodiscard]] PackedState successor() const { return successor_; }
  /// There is at least one. The first is the same for every stream, and only it can have a single
  /// option.
  [[nodiscard]] std::span<const Pick> picks() const;
  /// For each option, the greatest draw that chooses it.
  [[nodiscard]] std::span<const std::uint64_t> last_draws(const Pick& pick) const {
    return std::span(last_draws_).subspan(pick.first_option, pick.options);
  }

  /// The program calls this in place of each `pick` instruction.
  std::size_t pick(std::span<const Word> running_sums, bool on_reals);

 private:
  GraphCode& code_;
  Runtime runtime_;
  TieredCall call_;
  std::span<Word> variables_;
  std::span<const Word> state_values_;
  std::span<const Word> transition_values_;

  random::Stream stream_ = 0;
  bool has_state_values_ = false;
  bool has_transition_ = false;
  std::vector<Pick> picks_;
  std::vector<std::uint64_t> last_draws_;
  std::vector<std::uint64_t> successor_;
};

}  // namespace sosie::engine
