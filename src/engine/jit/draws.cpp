// Random draws as inline native code. Each repeats the arithmetic of support/random.hpp on the
// stream's counter, so it gives the same bits. A weighted choice draws a point below the total
// weight and searches the running sums for it.

#include "engine/jit/draws.hpp"

#include <algorithm>

#include "engine/program/picks.hpp"
#include "support/random.hpp"

namespace sosie::engine {
namespace {

/// Up to here a chain of tests mispredicts less than a binary search.
constexpr std::size_t longest_linear_pick = 24;

double constant_of(const llvm::Value* value) {
  return llvm::cast<llvm::ConstantFP>(value)->getValueAPF().convertToDouble();
}

}  // namespace

llvm::Value* StreamWriter::next_bits() {
  llvm::Value* bits =
      ir_.CreateAdd(ir_.CreateLoad(ir_.getInt64Ty(), counter_), ir_.getInt64(random::increment));
  ir_.CreateStore(bits, counter_);
  const auto folded = [&](llvm::Value* value, std::uint64_t shift) {
    return ir_.CreateXor(value, ir_.CreateLShr(value, shift));
  };
  bits = ir_.CreateMul(folded(bits, 30), ir_.getInt64(random::first_multiplier));
  bits = ir_.CreateMul(folded(bits, 27), ir_.getInt64(random::second_multiplier));
  return folded(bits, 31);
}

llvm::Value* StreamWriter::fraction_of(llvm::Value* top_bits) {
  return ir_.CreateFMul(ir_.CreateSIToFP(top_bits, ir_.getDoubleTy()), ir_.real(0x1p-53));
}

llvm::Value* StreamWriter::unit() {
  return fraction_of(ir_.CreateLShr(next_bits(), spare_bits));
}

llvm::Value* StreamWriter::below(llvm::Value* count) {
  llvm::Value* bits = ir_.CreateZExt(next_bits(), ir_.getInt128Ty());
  llvm::Value* product = ir_.CreateMul(bits, ir_.CreateZExt(count, ir_.getInt128Ty()));
  return ir_.CreateTrunc(ir_.CreateLShr(product, 64), ir_.getInt64Ty());
}

llvm::Value* StreamWriter::usually(llvm::Value* holds, llvm::Value* usual,
                                   llvm::function_ref<llvm::Value*()> otherwise) {
  llvm::BasicBlock* start = ir_.GetInsertBlock();
  llvm::BasicBlock* rare = ir_.new_block();
  llvm::BasicBlock* joined = ir_.new_block();
  ir_.branch_likely(holds, joined, rare);
  ir_.SetInsertPoint(rare);
  llvm::Value* other = otherwise();
  ir_.CreateBr(joined);
  ir_.SetInsertPoint(joined);
  llvm::PHINode* value = ir_.CreatePHI(usual->getType(), 2);
  value->addIncoming(usual, start);
  value->addIncoming(other, rare);
  return value;
}

// The ziggurat's first try nearly always succeeds. If not, the host makes the whole draw again.
llvm::Value* StreamWriter::exponential() {
  llvm::Value* before = ir_.CreateLoad(ir_.getInt64Ty(), counter_);
  llvm::Value* bits = next_bits();
  llvm::Value* layer = ir_.CreateAnd(bits, random::ziggurat_layers - 1);
  const auto width_from = [&](const double* widths) {
    llvm::Type* type = ir_.getDoubleTy();
    return ir_.CreateLoad(type, ir_.CreateGEP(type, ir_.host_address(widths), layer));
  };
  llvm::Value* fraction = fraction_of(ir_.CreateOr(ir_.CreateLShr(bits, spare_bits), 1));
  llvm::Value* tried = ir_.CreateFMul(fraction, width_from(random::ziggurat_widths()));
  llvm::Value* is_inside = ir_.CreateFCmpOLT(tried, width_from(random::ziggurat_widths() + 1));

  return usually(is_inside, tried, [&] {
    ir_.CreateStore(before, counter_);
    return ir_.call_host(random::exponential, ir_.getDoubleTy(), {counter_});
  });
}

llvm::Value* StreamWriter::below_unless(llvm::Value* is_needless, llvm::Value* count) {
  llvm::BasicBlock* start = ir_.GetInsertBlock();
  llvm::BasicBlock* drawing = ir_.new_block();
  llvm::BasicBlock* joined = ir_.new_block();
  ir_.CreateCondBr(is_needless, joined, drawing);
  ir_.SetInsertPoint(drawing);
  llvm::Value* drawn = below(count);
  ir_.CreateBr(joined);
  ir_.SetInsertPoint(joined);
  llvm::PHINode* point = ir_.CreatePHI(ir_.getInt64Ty(), 2);
  point->addIncoming(ir_.word(0), start);
  point->addIncoming(drawn, drawing);
  return point;
}

// Rounding can make the point reach the total only if that is subnormal. As a branch, this test
// does not delay the choice that follows.
llvm::Value* StreamWriter::point_below(llvm::Value* total) {
  llvm::Value* point = ir_.CreateFMul(unit(), total);
  return usually(ir_.CreateFCmpOLT(point, total), point, [&] { return ir_.real(0); });
}

void StreamWriter::pick(std::vector<llvm::Value*> running_sums,
                        const std::vector<llvm::BasicBlock*>& targets) {
  llvm::Value* total = running_sums.back();
  const auto is_constant = [](const llvm::Value* sum) { return llvm::isa<llvm::ConstantFP>(sum); };
  llvm::Value* point = nullptr;
  if (total->getType()->isIntegerTy()) {
    point = below_unless(ir_.CreateICmpEQ(total, ir_.word(1)), total);
  } else if (std::ranges::all_of(running_sums, is_constant) &&
             constant_of(total) > least_regular_total) {
    point = ir_.CreateLShr(next_bits(), spare_bits);
    for (llvm::Value*& sum : running_sums) {
      sum = ir_.word(threshold_of(constant_of(sum), constant_of(total)));
    }
  } else {
    point = point_below(total);
  }
  search(point, running_sums, targets);
}

void StreamWriter::search(llvm::Value* point, llvm::ArrayRef<llvm::Value*> bounds,
                          llvm::ArrayRef<llvm::BasicBlock*> targets) {
  if (targets.size() == 1) {
    ir_.CreateBr(targets[0]);
    return;
  }
  const std::size_t split = targets.size() <= longest_linear_pick ? 1 : targets.size() / 2;
  llvm::BasicBlock* lower = ir_.new_block();
  llvm::BasicBlock* upper = ir_.new_block();
  const auto less =
      point->getType()->isIntegerTy() ? llvm::CmpInst::ICMP_SLT : llvm::CmpInst::FCMP_OLT;
  ir_.CreateCondBr(ir_.CreateCmp(less, point, bounds[split - 1]), lower, upper);
  ir_.SetInsertPoint(lower);
  search(point, bounds.take_front(split), targets.take_front(split));
  ir_.SetInsertPoint(upper);
  search(point, bounds.drop_front(split), targets.drop_front(split));
}

}  // namespace sosie::engine
