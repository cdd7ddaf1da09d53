#pragma once

#include "engine/lanes/vector_writer.hpp"

namespace sosie::engine {

/// Writes `random::derive` for each lane.
llvm::Value* derive_in_lanes(VectorWriter& ir, llvm::Value* parents, llvm::Value* children);

/// Writes draws from a vector of streams. Only the lanes of the mask need be right.
class LaneStreams {
 public:
  LaneStreams(VectorWriter& ir, llvm::Value* counters, llvm::Value* mask)
      : ir_(ir), counters_(counters), mask_(mask) {}

  /// The counters after the draws so far.
  [[nodiscard]] llvm::Value* counters() const { return counters_; }

  llvm::Value* unit();
  llvm::Value* exponential();
  /// Gives the point of a weighted choice, below a total that is a real or an int.
  llvm::Value* point_below(llvm::Value* total);

 private:
  llvm::Value* next_bits();
  llvm::Value* fraction_of(llvm::Value* top_bits);
  llvm::Value* high_half_of_product(llvm::Value* bits, llvm::Value* count);
  llvm::Value* point_in_count(llvm::Value* total);

  VectorWriter& ir_;
  llvm::Value* counters_;
  llvm::Value* mask_;
};

}  // namespace sosie::engine
