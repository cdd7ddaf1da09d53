#pragma once

#include "engine/jit/fault_writer.hpp"

namespace sosie::engine {

/// Writes one operation on scalars, with its checks. It must match `apply`.
class OperationWriter {
 public:
  /// The site is null if the operation cannot fail. `scratch` is a stack slot for one word.
  OperationWriter(IrWriter& ir, FaultWriter& faults, llvm::Value* site, llvm::Value* scratch)
      : ir_(ir), faults_(faults), site_(site), scratch_(scratch) {}

  /// A truth value may come as one bit.
  llvm::Value* compute(Op op, llvm::Value* left, llvm::Value* right);

 private:
  llvm::Value* compute_on_ints(Op op, llvm::Value* left, llvm::Value* right);
  llvm::Value* compute_on_reals(Op op, llvm::Value* left, llvm::Value* right);
  /// Serves operations that give an int.
  llvm::Value* compute_on_host(Op op, llvm::Value* left, llvm::Value* right);
  llvm::Value* with_overflow(llvm::Instruction::BinaryOps plain, llvm::Intrinsic::ID checking,
                             llvm::Value* left, llvm::Value* right);
  llvm::Value* magnitude(llvm::Value* value);

  IrWriter& ir_;
  FaultWriter& faults_;
  llvm::Value* site_;
  llvm::Value* scratch_;
};

}  // namespace sosie::engine
