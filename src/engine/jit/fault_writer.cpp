// Checks in native code, with the checks for finite reals joined. A sum, difference or product is
// not finite if an operand is not, so in a formula only the last result needs a test. If that
// fails, the host looks for the first value that is not finite, and so reports the very fault that
// the interpreter does.

#include "engine/jit/fault_writer.hpp"

#include <algorithm>
#include <cmath>

#include "engine/program/program.hpp"

namespace sosie::engine {
namespace {

/// Each pending value occupies a register of the processor.
constexpr std::size_t most_pending = 10;

std::int32_t record_fault(RegisterMachine* machine, Word routine, Word site, Word first,
                          Word second) {
  machine->fault = {static_cast<std::size_t>(machine->first_sites[routine] + site), first, second};
  return static_cast<std::int32_t>(Status::faulted);
}

/// `suspects` has pairs of a real and its site, and one of the reals is not finite.
std::int32_t record_not_finite(RegisterMachine* machine, Word routine, const Word* suspects) {
  while (std::isfinite(as_real(suspects[0]))) {
    suspects += 2;
  }
  return record_fault(machine, routine, suspects[1], suspects[0], 0);
}

bool is_finite_only_if(const llvm::Value* result, const llvm::Value* operand) {
  const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(result);
  return operation != nullptr && (operation->getOperand(0) == operand ||
                                  (operation->getOperand(1) == operand &&
                                   operation->getOpcode() != llvm::Instruction::FDiv));
}

}  // namespace

void FaultWriter::return_unless(llvm::Value* holds, llvm::function_ref<llvm::Value*()> status) {
  llvm::BasicBlock* fine = ir_.new_block();
  llvm::BasicBlock* failed = ir_.new_block();
  ir_.branch_likely(holds, fine, failed);
  ir_.SetInsertPoint(failed);
  ir_.CreateRet(status());
  ir_.SetInsertPoint(fine);
}

void FaultWriter::require(llvm::Value* holds, llvm::Value* site, llvm::Value* first,
                          llvm::Value* second) {
  if (site == nullptr) {
    return;
  }
  flush();
  const auto bits_of = [&](llvm::Value* value) {
    return value == nullptr ? ir_.word(0) : ir_.CreateBitCast(value, ir_.getInt64Ty());
  };
  return_unless(holds, [&] {
    return ir_.call_host(record_fault, ir_.getInt32Ty(),
                         {machine_, ir_.word(routine_), site, bits_of(first), bits_of(second)});
  });
}

void FaultWriter::require_finite(llvm::Value* real, llvm::Value* site) {
  if (site == nullptr) {
    return;
  }
  for (Pending& earlier : pending_) {
    earlier.is_implied |= is_finite_only_if(real, earlier.real);
  }
  pending_.push_back({real, site});
  if (pending_.size() == most_pending) {
    flush();
  }
}

void FaultWriter::flush() {
  if (pending_.empty()) {
    return;
  }
  // A real less itself, or times 0, is 0 if it is finite, and otherwise not a number.
  llvm::Value* zero = nullptr;
  for (const Pending& check : pending_) {
    if (!check.is_implied) {
      zero = zero == nullptr ? ir_.CreateFSub(check.real, check.real)
                             : ir_.CreateFMul(zero, check.real);
    }
  }
  return_unless(ir_.CreateFCmpORD(zero, zero), [&] { return record_first_pending(); });
  pending_.clear();
}

llvm::Value* FaultWriter::record_first_pending() {
  if (suspects_ == nullptr) {
    llvm::BasicBlock& entry = ir_.GetInsertBlock()->getParent()->getEntryBlock();
    suspects_ = llvm::IRBuilder<>(&entry, entry.begin())
                    .CreateAlloca(ir_.getInt64Ty(), ir_.word(2 * most_pending));
  }
  std::size_t offset = 0;
  for (const Pending& check : pending_) {
    for (llvm::Value* part : {check.real, check.site}) {
      ir_.CreateStore(part, ir_.field(suspects_, offset));
      offset += sizeof(Word);
    }
  }
  return ir_.call_host(record_not_finite, ir_.getInt32Ty(),
                       {machine_, ir_.word(routine_), suspects_});
}

}  // namespace sosie::engine
