#include "engine/lanes/vector_writer.hpp"

#include <llvm/IR/Module.h>

namespace sosie::engine {

VectorWriter::VectorWriter(llvm::Function* function, unsigned lanes)
    : IrWriter(function), lanes_(lanes), frame_(new_block()) {
  llvm::BasicBlock* start = new_block();
  SetInsertPoint(frame_);
  CreateBr(start);
  SetInsertPoint(start);
  constexpr unsigned rows = 4;
  rows_ = variable(llvm::ArrayType::get(wide(), rows));
}

llvm::Value* VectorWriter::as(llvm::Type* type, llvm::Value* value) {
  llvm::Type* given = value->getType();
  if (given == type) {
    return value;
  }
  if (given == reals()) {
    value = CreateBitCast(value, wide());
  }
  if (type == truths()) {
    auto* widened = llvm::dyn_cast<llvm::ZExtInst>(value);
    const bool was_mask = widened != nullptr && widened->getSrcTy() == truths();
    return was_mask ? widened->getOperand(0) : CreateIsNotNull(value);
  }
  llvm::Value* ints = CreateIntCast(value, type == reals() ? wide() : type, given != truths());
  return CreateBitCast(ints, type);
}

llvm::Value* VectorWriter::bits_of(llvm::Value* mask) {
  return CreateZExt(CreateBitCast(mask, getIntNTy(lanes_)), getInt32Ty());
}

llvm::Value* VectorWriter::mask_of(llvm::Value* bits) {
  return CreateBitCast(CreateTrunc(bits, getIntNTy(lanes_)), truths());
}

llvm::Value* VectorWriter::count_of_lanes_below(llvm::Value* bits) {
  std::vector<std::uint32_t> lower_lanes(lanes_);
  for (unsigned lane = 0; lane < lanes_; ++lane) {
    lower_lanes[lane] = (1U << lane) - 1;
  }
  llvm::Value* below =
      CreateAnd(in_every_lane(bits), llvm::ConstantDataVector::get(getContext(), lower_lanes));
  return CreateZExt(CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, below), wide());
}

llvm::Value* VectorWriter::entries_of(llvm::ArrayRef<Word> table, llvm::Value* indices) {
  llvm::Constant* words = llvm::ConstantDataArray::get(getContext(), table);
  // Equal tables are one constant, and share a name and so a variable.
  const std::string name = "table" + std::to_string(reinterpret_cast<std::uintptr_t>(words));
  auto* global = llvm::cast<llvm::GlobalVariable>(
      frame_->getModule()->getOrInsertGlobal(name, words->getType()));
  global->setInitializer(words);
  global->setConstant(true);
  global->setLinkage(llvm::GlobalValue::PrivateLinkage);
  return CreateMaskedGather(wide(), CreateGEP(getInt64Ty(), global, indices),
                            llvm::Align(sizeof(Word)));
}

llvm::Value* VectorWriter::variable(llvm::Type* type) {
  const InsertPointGuard here(*this);
  SetInsertPoint(frame_->getTerminator());
  return CreateAlloca(type);
}

llvm::Value* VectorWriter::if_any(llvm::Value* mask, llvm::Value* usual,
                                  llvm::function_ref<llvm::Value*()> special) {
  llvm::BasicBlock* start = GetInsertBlock();
  llvm::BasicBlock* some = new_block();
  llvm::BasicBlock* joined = new_block();
  CreateCondBr(any(mask), some, joined);
  SetInsertPoint(some);
  llvm::Value* other = special();
  CreateBr(joined);
  SetInsertPoint(joined);
  llvm::PHINode* value = CreatePHI(usual->getType(), 2);
  value->addIncoming(usual, start);
  value->addIncoming(other, some);
  return value;
}

llvm::Value* VectorWriter::store_rows(llvm::ArrayRef<llvm::Value*> values) {
  unsigned row = 0;
  for (llvm::Value* value : values) {
    CreateStore(as(wide(), value), CreateConstGEP1_32(wide(), rows_, row++));
  }
  return rows_;
}

llvm::Value* VectorWriter::load_row(unsigned row, llvm::Type* type) {
  return as(type, CreateLoad(wide(), CreateConstGEP1_32(wide(), rows_, row)));
}

}  // namespace sosie::engine
