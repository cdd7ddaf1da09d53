#pragma once

#include "engine/lanes/lane_code.hpp"
#include "engine/tiered_run.hpp"

namespace sosie::engine {

/// Makes consecutive runs of a chain in the lanes of a vector, for one thread.
class LaneRuns final : private LaneServices {
 public:
  /// All that the arguments refer to must outlive it.
  LaneRuns(const LaneCode& lane_code, const SharedCode& code, const Request& request,
           const std::atomic<bool>& stop);

  /// Makes up to `count` runs from `first` on, and appends their outcomes in order. It leaves out
  /// the first run that fails or is abandoned, and all after it. Gives the steps that were made.
  std::int64_t make(std::int64_t first, std::int64_t count, const GoalSet& goals,
                    std::vector<Outcome>& outcomes);

 private:
  Word serve(std::size_t lane, Service service, const std::array<Word, 4>& arguments) override;

  void start(std::size_t lane, std::int64_t number, const GoalSet& goals);
  /// The lane of a cell that is not narrow.
  Word& word(Cell cell, std::size_t lane) {
    return memory_[static_cast<std::size_t>(cell) * lanes_ + lane];
  }
  /// Copies a lane's state to where the services of a single run look for it.
  void show_state(std::size_t lane);

  const LaneCode& lane_code_;
  const Lowered& lowered_;
  const Request& request_;
  const std::atomic<bool>& stop_;
  std::size_t lanes_;
  std::vector<Word> buffer_;
  Word* memory_;  ///< the part of the buffer that begins at a cache line
  std::vector<std::int64_t> run_in_lane_;

  std::vector<Word> shown_memory_;
  /// The cells of the variables, by their widths.
  std::vector<Cell> narrow_cells_;
  std::vector<Cell> wide_cells_ = {cells::run_key, cells::steps};
  std::vector<Runtime> runtimes_;  ///< one for each lane
};

}  // namespace sosie::engine
