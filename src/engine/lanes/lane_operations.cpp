// The scalar operations on vectors. Each lane gets the bits that `apply` would give. An operation
// that has no vector instruction, or might round otherwise, calls `apply` for each lane that needs
// it. Lanes outside the mask hold anything, so nothing here may trap on any operand.

#include "engine/lanes/lane_operations.hpp"

#include "engine/jit/predicates.hpp"
#include "engine/lanes/lane_mask.hpp"

namespace sosie::engine {
namespace {

/// Replaces the first row by the results, and gives the lanes that fail.
LaneMask applied_in_lanes(Word op, Word on_reals, LaneMask mask, Word* rows, std::size_t lanes) {
  LaneMask failed = 0;
  for_each_lane(mask, [&](std::size_t lane) {
    const bool is_fine =
        apply(static_cast<Op>(op), on_reals != 0, rows[lane], rows[lanes + lane], rows[lane]);
    failed |= is_fine ? 0 : only_lane(lane);
  });
  return failed;
}

class OperationWriter {
 public:
  OperationWriter(VectorWriter& ir, const Instruction& now, const LaneOperands& operands)
      : ir_(ir), now_(now), operands_(operands) {}

  LaneResult write() {
    if (is_computed_by_host(now_, operands_.ints == ir_.narrow())) {
      return on_host();
    }
    const bool is_logical = now_.op >= Op::logical_not && now_.op <= Op::either;
    llvm::Type* ints = is_logical ? ir_.truths() : operands_.ints;
    left_ = ir_.as(now_.on_reals ? ir_.reals() : ints, operands_.left);
    right_ = ir_.as(left_->getType(), operands_.right);
    if (is_comparison(now_.op)) {
      return {compared()};
    }
    if (now_.op == Op::minimum || now_.op == Op::maximum) {
      return {ir_.CreateSelect(compared(), left_, right_)};
    }
    return now_.on_reals ? on_reals() : on_ints();
  }

 private:
  llvm::Value* compared() {
    return ir_.CreateCmp(predicate_of(now_.op, now_.on_reals), left_, right_);
  }

  llvm::Value* ints(Word value) { return VectorWriter::all(operands_.ints, value); }

  LaneResult on_host() {
    llvm::Value* failed =
        ir_.call_host(applied_in_lanes, ir_.getInt32Ty(),
                      {ir_.word(static_cast<Word>(now_.op)), ir_.word(now_.on_reals ? 1 : 0),
                       ir_.bits_of(operands_.mask),
                       ir_.store_rows({operands_.left, operands_.right}), ir_.lane_count()});
    return {ir_.load_row(0, yields_real(now_.op, now_.on_reals) ? ir_.reals() : ir_.wide()),
            ir_.mask_of(failed)};
  }

  LaneResult with_overflow(llvm::Instruction::BinaryOps plain, llvm::Intrinsic::ID checking,
                           llvm::Value* left, llvm::Value* right) {
    if (now_.site == no_site || operands_.are_narrow) {
      return {ir_.CreateBinOp(plain, left, right)};
    }
    llvm::Value* pair = ir_.CreateBinaryIntrinsic(checking, left, right);
    return {ir_.CreateExtractValue(pair, 0), ir_.CreateExtractValue(pair, 1)};
  }

  LaneResult negated() {
    return with_overflow(llvm::Instruction::Sub, llvm::Intrinsic::ssub_with_overflow, ints(0),
                         left_);
  }

  LaneResult divided() {
    llvm::Value* fails = ir_.CreateICmpSLE(right_, ints(0));
    llvm::Value* divisor = ir_.CreateSelect(fails, ints(1), right_);
    llvm::Value* rest = ir_.CreateSRem(left_, divisor);
    llvm::Value* ones_if_negative = ir_.CreateSExt(ir_.CreateIsNeg(rest), operands_.ints);
    return {now_.op == Op::modulo ? ir_.CreateAdd(rest, ir_.CreateAnd(ones_if_negative, divisor))
                                  : ir_.CreateAdd(ir_.CreateSDiv(left_, divisor), ones_if_negative),
            fails};
  }

  LaneResult on_ints() {
    using llvm::Instruction;
    namespace checking = llvm::Intrinsic;
    switch (now_.op) {
      case Op::add:
        return with_overflow(Instruction::Add, checking::sadd_with_overflow, left_, right_);
      case Op::subtract:
        return with_overflow(Instruction::Sub, checking::ssub_with_overflow, left_, right_);
      case Op::multiply:
        return with_overflow(Instruction::Mul, checking::smul_with_overflow, left_, right_);
      case Op::negate:
        return negated();
      case Op::absolute: {
        const LaneResult negative = negated();
        return {ir_.CreateSelect(ir_.CreateIsNeg(left_), negative.value, left_), negative.fails};
      }
      case Op::quotient:
      case Op::modulo:
        return divided();
      case Op::logical_not:
        return {ir_.CreateNot(left_)};
      case Op::both:
        return {ir_.CreateAnd(left_, right_)};
      case Op::either:
        return {ir_.CreateOr(left_, right_)};
      case Op::to_real:
        return {ir_.CreateSIToFP(left_, ir_.reals())};
      default: {  // `fit_int32`
        llvm::Value* narrow = ir_.as(ir_.narrow(), left_);
        return {narrow, ir_.CreateICmpNE(ir_.as(operands_.ints, narrow), left_)};
      }
    }
  }

  llvm::Value* magnitude() { return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, left_); }

  LaneResult on_reals() {
    switch (now_.op) {
      case Op::add:
        return {ir_.CreateFAdd(left_, right_)};
      case Op::subtract:
        return {ir_.CreateFSub(left_, right_)};
      case Op::multiply:
        return {ir_.CreateFMul(left_, right_)};
      case Op::divide:
      case Op::checked_divide:
        return {ir_.CreateFDiv(left_, right_), ir_.CreateFCmpOEQ(right_, ir_.all_real(0))};
      case Op::negate:
        return {ir_.CreateFNeg(left_)};
      case Op::absolute:
        return {magnitude()};
      case Op::sqrt:
        return {ir_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, left_)};
      case Op::floor:
      case Op::ceil: {
        const auto rounding = now_.op == Op::floor ? llvm::Intrinsic::floor : llvm::Intrinsic::ceil;
        llvm::Value* whole = ir_.CreateUnaryIntrinsic(rounding, left_);
        // Converting a real that is too large gives poison, which must not spread to the masks.
        return {ir_.CreateFreeze(ir_.CreateFPToSI(whole, operands_.ints)),
                ir_.CreateFCmpUGE(magnitude(), ir_.all_real(0x1p63))};
      }
      default:  // `fit_finite`
        return {left_,
                ir_.CreateFCmpUGT(magnitude(), ir_.all_real(std::numeric_limits<double>::max()))};
    }
  }

  VectorWriter& ir_;
  const Instruction& now_;
  const LaneOperands& operands_;
  llvm::Value* left_ = nullptr;
  llvm::Value* right_ = nullptr;
};

}  // namespace

bool is_computed_by_host(const Instruction& now, bool is_narrow) {
  switch (now.op) {
    case Op::quotient:
    case Op::modulo:
      return !is_narrow;
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::negate:
    case Op::absolute:
    case Op::minimum:
    case Op::maximum:
    case Op::logical_not:
    case Op::both:
    case Op::either:
    case Op::to_real:
    case Op::fit_int32:
    case Op::divide:
    case Op::checked_divide:
    case Op::floor:
    case Op::ceil:
    case Op::sqrt:
    case Op::fit_finite:
      return false;
    default:
      return !is_comparison(now.op);
  }
}

LaneResult compute_in_lanes(VectorWriter& ir, const Instruction& now,
                            const LaneOperands& operands) {
  LaneResult result = OperationWriter(ir, now, operands).write();
  if (now.site == no_site) {
    result.fails = nullptr;
  }
  return result;
}

}  // namespace sosie::engine
