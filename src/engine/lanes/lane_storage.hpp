#pragma once

#include <unordered_map>

#include "engine/lanes/flow_graph.hpp"
#include "engine/lanes/vector_writer.hpp"

namespace sosie::engine {

/// Writes the reads and the masked writes of *slots*: the vectors that stand for cells and locals.
/// Blocks must be entered in their order.
class LaneStorage {
 public:
  using Slot = std::size_t;

  LaneStorage(VectorWriter& ir, const FlowGraph& flow);

  Slot add(llvm::Value* address, llvm::Type* type);
  void enter(std::size_t block) { block_ = block; }

  /// Gives a vector that is right in the lanes that run the current block.
  llvm::Value* read(Slot slot);
  void write(Slot slot, llvm::Value* value, llvm::Value* mask);
  /// These two concern all lanes, whichever block they run.
  llvm::Value* read_all(Slot slot);
  void write_all(Slot slot, llvm::Value* value);

  /// Stores what has been written. Native code must do so before it branches or calls a service.
  void flush();
  /// Drops the copies of all slots, as is needed where two ways through native code meet.
  void forget();

 private:
  struct SlotState {
    llvm::Value* address = nullptr;
    llvm::Type* type = nullptr;
    llvm::Value* copy = nullptr;
    bool is_dirty = false;
    std::vector<std::size_t> writing_blocks = {};
  };

  [[nodiscard]] llvm::Value* inherited(Slot slot) const;

  VectorWriter& ir_;
  const FlowGraph& flow_;
  std::size_t block_ = 0;
  std::vector<SlotState> slots_;
  std::vector<Slot> copied_;
  std::vector<Slot> dirty_;
  /// For each block, what its own lanes have read from or written to some slots.
  std::vector<std::unordered_map<Slot, llvm::Value*>> known_;
};

}  // namespace sosie::engine
