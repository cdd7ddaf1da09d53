#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// Instructions that are entered only at the first, and left only after the last.
struct BasicBlock {
  std::size_t first = 0;
  std::size_t end = 0;
  /// These leave out all jumps to the head of the loop.
  std::vector<std::size_t> predecessors = {};
  std::vector<std::size_t> successors = {};
  /// The nearest block through which every way to this one leads. The first block and the head of
  /// the loop have none.
  std::optional<std::size_t> dominator = {};
  /// If the blocks that this one dominates follow it without a gap, the first block after them.
  std::optional<std::size_t> dominated_end = {};
  /// Whether every way from its dominator leads to this block.
  bool follows_dominator = false;
};

/// The blocks that a new run of a chain can reach, in the order of the code. Those before the head
/// start the run, and the others make one step.
struct FlowGraph {
  std::vector<BasicBlock> blocks;
  std::size_t head = 0;

  [[nodiscard]] std::size_t block_at(std::size_t position) const;
};

inline std::span<const Instruction> instructions_of(const Routine& routine,
                                                    const BasicBlock& block) {
  return std::span(routine.code).subspan(block.first, block.end - block.first);
}

/// Whether the instruction is a jump that a new run in native code always takes.
bool always_jumps(const Instruction& instruction);

/// The result is empty unless the routine is a start followed by one loop, with no loop inside.
std::optional<FlowGraph> flow_graph_of(const Routine& routine);

}  // namespace sosie::engine
