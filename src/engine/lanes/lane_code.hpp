#pragma once

#include <array>
#include <memory>

#include "engine/lanes/lane_mask.hpp"
#include "engine/lanes/lane_plan.hpp"

namespace sosie::engine {

/// Does for one lane what a program asks a service to do.
class LaneServices {
 public:
  LaneServices() = default;
  LaneServices(const LaneServices&) = delete;
  LaneServices& operator=(const LaneServices&) = delete;
  virtual ~LaneServices() = default;

  virtual Word serve(std::size_t lane, Service service, const std::array<Word, 4>& arguments) = 0;
};

/// Consecutive runs that start in some lanes, the first in the lowest. Native code reads the
/// fields.
struct LaneStart {
  std::uint64_t key_of_seed = 0;
  std::int64_t first_run = 0;
  Word open_goals = 0;
  const Word* is_goal_open = nullptr;  ///< 1 or 0 for each goal
};

/// The lanes whose runs have come to an end in the same step.
struct EndedLanes {
  LaneMask done = 0;
  LaneMask failed = 0;  ///< by a fault, or because they were asked to stop
};

/// A chain's program as native code that makes a run in each lane of a vector. Any number of
/// threads may run it at once.
///
/// Its memory has a row of `lanes()` words for each cell, and then some rows of its own. A narrow
/// cell uses the first half of its row.
class LaneCode {
 public:
  /// How many lanes suit this machine: as many as its widest register holds ints of 32 bits.
  static std::size_t host_lanes();
  /// Estimates how many seconds it will take to compile the program.
  static double expected_seconds(const Program& program);

  /// `lanes` is a power of two from 2 to 16. The program of the plan must outlive it.
  LaneCode(LanePlan plan, std::size_t lanes);

  [[nodiscard]] const LanePlan& plan() const { return plan_; }
  [[nodiscard]] std::size_t lanes() const { return lanes_; }
  [[nodiscard]] std::size_t rows() const;

  /// Starts new runs in some of the active lanes, and makes steps until a run ends.
  EndedLanes run(Word* memory, LaneServices& services, LaneMask active, LaneMask starting,
                 const LaneStart& start) const {
    const std::uint64_t ended = entry_(memory, &services, active, starting, &start);
    const auto failed = static_cast<LaneMask>(ended >> 32U);
    return {static_cast<LaneMask>(ended) & ~failed, failed};
  }

 private:
  using Entry = std::uint64_t (*)(Word*, LaneServices*, LaneMask, LaneMask, const LaneStart*);

  LanePlan plan_;
  std::size_t lanes_;
  std::shared_ptr<void> native_memory_;
  Entry entry_ = nullptr;
};

}  // namespace sosie::engine
