#pragma once

#include "engine/lanes/vector_writer.hpp"
#include "engine/program/program.hpp"

namespace sosie::engine {

struct LaneOperands {
  llvm::Value* left = nullptr;
  llvm::Value* right = nullptr;
  /// The type of vector that holds the operands, and the result if it is an int.
  llvm::Type* ints = nullptr;
  /// The lanes that need the result. The others may hold anything.
  llvm::Value* mask = nullptr;
  /// If both fit into 32 bits, no sum or product of them overflows.
  bool are_narrow = false;
};

struct LaneResult {
  llvm::Value* value = nullptr;
  llvm::Value* fails = nullptr;  ///< a mask, or null if the operation cannot fail
};

/// Writes a `compute` instruction for all lanes.
LaneResult compute_in_lanes(VectorWriter& ir, const Instruction& now, const LaneOperands& operands);

/// Whether the instruction is computed by the host, lane by lane.
bool is_computed_by_host(const Instruction& now, bool is_narrow);

}  // namespace sosie::engine
