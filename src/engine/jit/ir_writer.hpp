#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>

#include "model/operation.hpp"

namespace sosie::engine {

/// LLVM's builder for one function, with the short forms that translating needs.
class IrWriter : public llvm::IRBuilder<> {
 public:
  explicit IrWriter(llvm::Function* function)
      : IRBuilder(function->getContext()),
        function_(function),
        likely_(llvm::MDBuilder(function->getContext()).createLikelyBranchWeights()) {}

  llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(getContext(), "", function_); }
  llvm::Value* word(Word value) { return getInt64(static_cast<std::uint64_t>(value)); }
  llvm::Value* real(double value) { return llvm::ConstantFP::get(getDoubleTy(), value); }

  template <typename Target>
  llvm::Value* host_address(Target* target) {
    return CreateIntToPtr(getInt64(reinterpret_cast<std::uintptr_t>(target)), getPtrTy());
  }

  template <typename Function>
  llvm::Value* call_host(Function* function, llvm::Type* result,
                         llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) {
      types.push_back(argument->getType());
    }
    return CreateCall(llvm::FunctionType::get(result, types, false), host_address(function),
                      arguments);
  }

  /// Writes a selection that LLVM must not turn back into a branch.
  llvm::Value* choose(llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false) {
    llvm::Value* chosen = CreateSelect(condition, if_true, if_false);
    if (auto* selection = llvm::dyn_cast<llvm::SelectInst>(chosen)) {
      selection->setMetadata(llvm::LLVMContext::MD_unpredictable,
                             llvm::MDBuilder(getContext()).createUnpredictable());
    }
    return chosen;
  }

  void branch_likely(llvm::Value* holds, llvm::BasicBlock* usual, llvm::BasicBlock* rare) {
    CreateCondBr(holds, usual, rare, likely_);
  }

 private:
  llvm::Function* function_;
  llvm::MDNode* likely_;
};

}  // namespace sosie::engine
