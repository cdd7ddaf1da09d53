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
  llvm::CallInst* call_host(Function* function, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) {
      types.push_back(argument->getType());
    }
    return CreateCall(llvm::FunctionType::get(result, types, false), host_address(function),
                      arguments);
  }

  /// Calls a function that only computes its result, so that LLVM may share or drop the call.
  template <typename Function>
  llvm::Value* call_pure(Function* function, llvm::Type* result,
                         llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::CallInst* call = call_host(function, result, arguments);
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    call->addFnAttr(llvm::Attribute::WillReturn);
    return call;
  }

  /// The address that lies so many bytes after another.
  llvm::Value* field(llvm::Value* base, std::size_t offset) {
    return CreatePtrAdd(base, getInt64(offset));
  }
  llvm::Value* word_at(llvm::Value* base, std::size_t offset = 0) {
    return CreateLoad(getInt64Ty(), field(base, offset));
  }
  llvm::Value* pointer_at(llvm::Value* base, std::size_t offset = 0) {
    return CreateLoad(getPtrTy(), field(base, offset));
  }

  /// Most truth values are widened comparisons; going back to those saves LLVM much work.
  llvm::Value* truth_of(llvm::Value* value) {
    if (auto* widened = llvm::dyn_cast<llvm::ZExtInst>(value)) {
      return widened->getOperand(0);
    }
    return CreateICmpNE(value, word(0));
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

  void when(llvm::Value* condition, llvm::function_ref<void()> body) {
    llvm::BasicBlock* taken = new_block();
    llvm::BasicBlock* end = new_block();
    CreateCondBr(condition, taken, end);
    SetInsertPoint(taken);
    body();
    CreateBr(end);
    SetInsertPoint(end);
  }

  void branch_likely(llvm::Value* holds, llvm::BasicBlock* usual, llvm::BasicBlock* rare) {
    CreateCondBr(holds, usual, rare, likely_);
  }

 private:
  llvm::Function* function_;
  llvm::MDNode* likely_;
};

}  // namespace sosie::engine
