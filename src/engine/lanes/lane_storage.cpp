// Value numbering of memory for predicated code. Lanes run the branches of a choice one after the
// other, and each branch blends its writes into the same vector. A later branch must not wait for
// that blend, which leaves its own lanes as they were. So a read takes the value that a dominating
// block has seen, unless a block on the way may have written the slot. All branches of a choice
// then work on the same values, and LLVM computes once what they have in common, such as the next
// draw.

#include "engine/lanes/lane_storage.hpp"

#include <algorithm>
#include <utility>

namespace sosie::engine {
namespace {

/// Rows of lanes are aligned to their lanes, and no further.
const llvm::Align lane_alignment(sizeof(std::int32_t));

}  // namespace

LaneStorage::LaneStorage(VectorWriter& ir, const FlowGraph& flow)
    : ir_(ir), flow_(flow), known_(flow.blocks.size()) {}

LaneStorage::Slot LaneStorage::add(llvm::Value* address, llvm::Type* type) {
  slots_.push_back({address, type});
  return slots_.size() - 1;
}

llvm::Value* LaneStorage::inherited(Slot slot) const {
  const std::vector<std::size_t>& writers = slots_[slot].writing_blocks;
  for (std::size_t at = block_;;) {
    if (const auto found = known_[at].find(slot); found != known_[at].end()) {
      return found->second;
    }
    const BasicBlock& block = flow_.blocks[at];
    if (!block.dominator) {
      return nullptr;
    }
    const auto writer = std::ranges::upper_bound(writers, *block.dominator);
    if (block.predecessors.size() > 1 && writer != writers.end() && *writer < at) {
      return nullptr;
    }
    at = *block.dominator;
  }
}

llvm::Value* LaneStorage::read(Slot slot) {
  llvm::Value* value = inherited(slot);
  return known_[block_][slot] = value != nullptr ? value : read_all(slot);
}

void LaneStorage::write(Slot slot, llvm::Value* value, llvm::Value* mask) {
  value = known_[block_][slot] = ir_.as(slots_[slot].type, value);
  slots_[slot].writing_blocks.push_back(block_);
  write_all(slot, ir_.CreateSelect(mask, value, read_all(slot)));
}

llvm::Value* LaneStorage::read_all(Slot slot) {
  SlotState& state = slots_[slot];
  if (state.copy == nullptr) {
    state.copy = ir_.CreateAlignedLoad(state.type, state.address, lane_alignment);
    copied_.push_back(slot);
  }
  return state.copy;
}

void LaneStorage::write_all(Slot slot, llvm::Value* value) {
  SlotState& state = slots_[slot];
  if (std::exchange(state.copy, value) == nullptr) {
    copied_.push_back(slot);
  }
  if (!std::exchange(state.is_dirty, true)) {
    dirty_.push_back(slot);
  }
}

void LaneStorage::flush() {
  for (const Slot slot : std::exchange(dirty_, {})) {
    SlotState& state = slots_[slot];
    ir_.CreateAlignedStore(state.copy, state.address, lane_alignment);
    state.is_dirty = false;
  }
}

void LaneStorage::forget() {
  flush();
  for (const Slot slot : std::exchange(copied_, {})) {
    slots_[slot].copy = nullptr;
  }
}

}  // namespace sosie::engine
