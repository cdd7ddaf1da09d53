#pragma once

#include <algorithm>

#include "engine/lanes/lane_code.hpp"
#include "engine/tiered_run.hpp"

namespace sosie::engine {

/// The runs that have been completed, and their steps.
struct WorkDone {
  std::int64_t runs = 0;
  std::int64_t steps = 0;
};

/// Makes consecutive runs of a chain in the lanes of a vector, for one thread.
class LaneRuns final : private LaneServices {
 public:
  /// All that the arguments refer to must outlive it.
  LaneRuns(const LaneCode& lane_code, const SharedCode& code, const Request& request,
           const std::atomic<bool>& stop);

  /// Makes a batch of runs from `first` on, in place of the last batch.
  WorkDone make(std::int64_t first, std::int64_t count, const GoalSet& goals);
  void forget_batch() { is_complete_.clear(); }
  [[nodiscard]] bool is_in_batch(std::int64_t run) const {
    return run >= first_run_ && run - first_run_ < std::ssize(is_complete_);
  }
  /// Gives the outcomes of a run of the batch. If it returns false, the run must be made alone, and
  /// may well fail.
  bool take(std::int64_t run, std::span<Outcome> outcomes) const {
    const auto position = static_cast<std::size_t>(run - first_run_);
    std::copy_n(&outcomes_[position * outcomes.size()], outcomes.size(), outcomes.begin());
    return is_complete_[position] != 0;
  }
  /// Gives the outcomes from this run up to the first that the batch has not completed.
  [[nodiscard]] std::span<const Outcome> complete_from(std::int64_t run) const;

 private:
  Word serve(std::size_t lane, Service service, const std::array<Word, 4>& arguments) override;

  /// Keeps the outcomes of runs that are done, and adds them to the work.
  WorkDone read_outcomes(LaneMask lanes, WorkDone done);
  /// Copies a lane's state to where the services of a single run look for it.
  void show_state(std::size_t lane);

  const LaneCode& lane_code_;
  const Lowered& lowered_;
  const Request& request_;
  const std::atomic<bool>& stop_;
  std::size_t lanes_;
  std::vector<Word> buffer_;
  Word* memory_;  ///< the part of the buffer that begins at a cache line

  std::int64_t first_run_ = 0;
  std::vector<Outcome> outcomes_;
  std::size_t goal_count_ = 0;
  std::vector<std::uint8_t> is_complete_;

  std::vector<Word> shown_memory_;
  /// The cells of the variables, by their widths.
  std::vector<Cell> narrow_cells_;
  std::vector<Cell> wide_cells_ = {cells::run_key, cells::steps};
  std::vector<Runtime> runtimes_;  ///< one for each lane
};

}  // namespace sosie::engine
