// Does on vectors what `prepare_cells` does for one run of a chain, which has no actor. If the host
// wrote those cells lane by lane, each read of a row would have to wait for the writes, and with
// runs of a few steps that takes longer than the steps do.

#include "engine/lanes/lane_start.hpp"

#include <cstddef>

#include "engine/lanes/lane_code.hpp"
#include "engine/lanes/lane_draws.hpp"

namespace sosie::engine {

void start_in_lanes(VectorWriter& ir, LaneStorage& storage, const LanePlan& plan, llvm::Value* bits,
                    llvm::Value* start) {
  llvm::Value* mask = ir.mask_of(bits);
  const auto write = [&](Cell row, llvm::Value* value) {
    storage.write(static_cast<LaneStorage::Slot>(row), value, mask);
  };
  const auto address = [&](llvm::Value* base, std::size_t bytes) {
    return ir.CreateConstGEP1_64(ir.getInt8Ty(), base, bytes);
  };
  const auto word_at = [&](llvm::Value* base, std::size_t bytes) {
    return ir.in_every_lane(ir.CreateLoad(ir.getInt64Ty(), address(base, bytes)));
  };

  llvm::Value* numbers =
      ir.CreateAdd(word_at(start, offsetof(LaneStart, first_run)), ir.count_of_lanes_below(bits));
  llvm::Value* keys =
      derive_in_lanes(ir, word_at(start, offsetof(LaneStart, key_of_seed)), numbers);
  write(plan.row_of_run_numbers(), numbers);
  write(cells::run_key, keys);
  for (const StreamCell& stream : plan.lowered->layout.streams) {
    write(stream.cell, derive_in_lanes(ir, keys, ir.all_wide(stream.key)));
  }

  write(cells::steps, ir.all_wide(0));
  write(cells::open_goals, word_at(start, offsetof(LaneStart, open_goals)));
  llvm::Value* is_goal_open =
      ir.CreateLoad(ir.getPtrTy(), address(start, offsetof(LaneStart, is_goal_open)));
  for (std::size_t goal = 0; goal < plan.lowered->goals.size(); ++goal) {
    write(cells::goal_pending(goal), word_at(is_goal_open, goal * sizeof(Word)));
  }
}

}  // namespace sosie::engine
