#pragma once

#include <vector>

#include "engine/jit/ir_writer.hpp"

namespace sosie::engine {

/// Writes the checks of one routine, and the code that records a fault and returns. A site is an
/// int that counts from the routine's first.
class FaultWriter {
 public:
  FaultWriter(IrWriter& ir, llvm::Value* machine, Word routine)
      : ir_(ir), machine_(machine), routine_(routine) {}

  /// Does nothing if the site is null. The fault shows the values that are given.
  void require(llvm::Value* holds, llvm::Value* site, llvm::Value* first = nullptr,
               llvm::Value* second = nullptr);
  /// The check may be put off until the next `flush`.
  void require_finite(llvm::Value* real, llvm::Value* site);
  /// Must be called before code that jumps, is jumped to, or has an effect that outlasts a fault.
  void flush();

  /// Goes on if `holds`, and otherwise returns what `status` writes.
  void return_unless(llvm::Value* holds, llvm::function_ref<llvm::Value*()> status);

 private:
  struct Pending {
    llvm::Value* real = nullptr;
    llvm::Value* site = nullptr;
    /// Whether a later pending value is finite only if this one is.
    bool is_implied = false;
  };

  llvm::Value* record_first_pending();

  IrWriter& ir_;
  llvm::Value* machine_;
  Word routine_;
  std::vector<Pending> pending_;
  llvm::Value* suspects_ = nullptr;  ///< a stack slot, through which the host sees pending values
};

}  // namespace sosie::engine
