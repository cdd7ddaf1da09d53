#pragma once

#include "engine/jit/ir_writer.hpp"

namespace sosie::engine {

/// Writes the draws from one stream. They must match the functions in support/random.hpp.
class StreamWriter {
 public:
  StreamWriter(IrWriter& ir, llvm::Value* cell) : ir_(ir), counter_(cell) {}

  llvm::Value* unit();
  llvm::Value* below(llvm::Value* count);
  /// Gives 0 and draws nothing if the draw is needless.
  llvm::Value* below_unless(llvm::Value* is_needless, llvm::Value* count);
  llvm::Value* exponential();

  /// Jumps to the first target whose running sum exceeds a point drawn below the last sum.
  void pick(std::vector<llvm::Value*> running_sums, const std::vector<llvm::BasicBlock*>& targets);

 private:
  llvm::Value* next_bits();
  llvm::Value* fraction_of(llvm::Value* top_bits);
  llvm::Value* usually(llvm::Value* holds, llvm::Value* usual,
                       llvm::function_ref<llvm::Value*()> otherwise);
  llvm::Value* point_below(llvm::Value* total);
  void search(llvm::Value* point, llvm::ArrayRef<llvm::Value*> bounds,
              llvm::ArrayRef<llvm::BasicBlock*> targets);

  IrWriter& ir_;
  llvm::Value* counter_;
};

}  // namespace sosie::engine
