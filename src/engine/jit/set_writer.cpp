// Search in a small sorted set with vector instructions. The place of an element is the number of
// smaller ones, and all comparisons for that can run at once, whereas each step of a binary search
// waits for the last. A large set is first narrowed down by such steps.

#include "engine/jit/set_writer.hpp"

#include "engine/runtime/collections.hpp"

namespace sosie::engine {
namespace {

constexpr unsigned compared_cells = 32;

}  // namespace

llvm::Value* SetWriter::repeated_element() {
  const auto width = static_cast<unsigned>(width_);
  llvm::Value* element =
      llvm::PoisonValue::get(llvm::FixedVectorType::get(ir_.getInt64Ty(), width));
  for (unsigned at = 0; at < width; ++at) {
    element = ir_.CreateInsertElement(element, ir_.word_at(element_, at * sizeof(Word)), at);
  }
  std::vector<int> cell_of_lane(compared_cells);
  for (unsigned lane = 0; lane < compared_cells; ++lane) {
    cell_of_lane[lane] = static_cast<int>(lane % width);
  }
  return ir_.CreateShuffleVector(element, cell_of_lane);
}

SetWriter::Position SetWriter::compare(llvm::Value* wanted, llvm::Value* first,
                                       llvm::Value* cells_left) {
  llvm::Type* bits = ir_.getIntNTy(compared_cells);
  llvm::Value* in_use =
      ir_.CreateTrunc(ir_.CreateSub(ir_.CreateShl(ir_.word(1), cells_left), ir_.word(1)), bits);
  llvm::Value* cells = ir_.CreateMaskedLoad(
      wanted->getType(), first, llvm::Align(sizeof(Word)),
      ir_.CreateBitCast(in_use, llvm::FixedVectorType::get(ir_.getInt1Ty(), compared_cells)),
      llvm::Constant::getNullValue(wanted->getType()));
  llvm::Value* less = ir_.CreateBitCast(ir_.CreateICmpSLT(cells, wanted), bits);
  llvm::Value* equal = ir_.CreateBitCast(ir_.CreateICmpEQ(cells, wanted), bits);
  // In each round, a bit comes to stand for twice as many cells, of which the first count most.
  for (std::uint64_t span = 1; span < static_cast<std::uint64_t>(width_); span *= 2) {
    less = ir_.CreateOr(less, ir_.CreateAnd(equal, ir_.CreateLShr(less, span)));
    equal = ir_.CreateAnd(equal, ir_.CreateLShr(equal, span));
  }
  const std::uint64_t first_cells =
      ((std::uint64_t{1} << compared_cells) - 1) / ((std::uint64_t{1} << width_) - 1);
  llvm::Value* elements = ir_.CreateAnd(in_use, first_cells);
  llvm::Value* smaller =
      ir_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, ir_.CreateAnd(less, elements));
  return {ir_.CreateMul(ir_.CreateZExt(smaller, ir_.getInt64Ty()), ir_.word(width_)),
          ir_.CreateIsNotNull(ir_.CreateAnd(equal, elements))};
}

SetWriter::Position SetWriter::find() {
  llvm::BasicBlock* start = ir_.GetInsertBlock();
  llvm::BasicBlock* head = ir_.new_block();
  llvm::BasicBlock* halving = ir_.new_block();
  llvm::BasicBlock* narrow = ir_.new_block();
  llvm::Value* size = ir_.word_at(set_);
  ir_.CreateBr(head);

  // The place is among the `count` elements from `offset` on, or just after them.
  ir_.SetInsertPoint(head);
  llvm::PHINode* offset = ir_.CreatePHI(ir_.getInt64Ty(), 2);
  llvm::PHINode* count = ir_.CreatePHI(ir_.getInt64Ty(), 2);
  ir_.CreateCondBr(ir_.CreateICmpUGT(count, ir_.word(compared_cells / width_)), halving, narrow);

  ir_.SetInsertPoint(halving);
  llvm::Value* half = ir_.CreateLShr(count, 1);
  llvm::Value* middle = ir_.CreateAdd(offset, ir_.CreateMul(half, ir_.word(width_)));
  llvm::Value* pivot = ir_.CreateGEP(ir_.getInt64Ty(), set_, middle);
  llvm::Value* is_reached = ir_.getTrue();
  for (auto at = static_cast<std::size_t>(width_); at-- > 0;) {
    llvm::Value* cell = ir_.word_at(pivot, at * sizeof(Word));
    llvm::Value* wanted = ir_.word_at(element_, at * sizeof(Word));
    is_reached = ir_.CreateOr(ir_.CreateICmpSLT(cell, wanted),
                              ir_.CreateAnd(ir_.CreateICmpEQ(cell, wanted), is_reached));
  }
  offset->addIncoming(ir_.word(1), start);
  offset->addIncoming(ir_.choose(is_reached, middle, offset), halving);
  count->addIncoming(size, start);
  count->addIncoming(ir_.CreateSub(count, half), halving);
  ir_.CreateBr(head);

  ir_.SetInsertPoint(narrow);
  llvm::Value* wanted = repeated_element();
  llvm::Value* first = ir_.CreateGEP(ir_.getInt64Ty(), set_, offset);
  const Position inner = compare(wanted, first, ir_.CreateMul(count, ir_.word(width_)));
  return {ir_.CreateAdd(offset, inner.offset), inner.found};
}

llvm::Value* SetWriter::insert(llvm::Value* capacity) {
  const Position position = find();
  llvm::Value* is_full = ir_.CreateICmpEQ(ir_.word_at(set_), capacity);
  ir_.when(ir_.CreateNot(ir_.CreateOr(position.found, is_full)), [&] {
    ir_.call_host(sets::insert_at, ir_.getVoidTy(),
                  {set_, position.offset, element_, ir_.word(width_)});
  });
  return ir_.CreateOr(position.found, ir_.CreateNot(is_full));
}

llvm::Value* SetWriter::remove() {
  const Position position = find();
  ir_.when(position.found, [&] {
    ir_.call_host(sets::remove_at, ir_.getVoidTy(), {set_, position.offset, ir_.word(width_)});
  });
  return ir_.getFalse();
}

}  // namespace sosie::engine
