// The operations on scalars as LLVM IR. One that is rare or may round differently, such as a power
// or a logarithm, calls the very function that the interpreter calls.

#include "engine/jit/operation_writer.hpp"

#include <cmath>
#include <limits>

#include "engine/jit/predicates.hpp"

namespace sosie::engine {
namespace {

/// Applies an operation that takes reals, gives a real, and cannot fail.
double applied_to_reals(Word op, double left, double right) {
  Word result = 0;
  apply_to_reals(static_cast<Op>(op), left, right, result);
  return as_real(result);
}

using RealFunction = double (*)(double);

/// Gives the function of C's library that an operation stands for, if it is a common one.
RealFunction library_function_of(Op op) {
  switch (op) {
    case Op::exp:
      return std::exp;
    case Op::log:
      return std::log;
    case Op::sin:
      return std::sin;
    case Op::cos:
      return std::cos;
    default:
      return nullptr;
  }
}

Word applied(Word op, Word on_reals, Word left, Word right, Word* result) {
  return apply(static_cast<Op>(op), on_reals != 0, left, right, *result) ? 1 : 0;
}

}  // namespace

llvm::Value* OperationWriter::compute(Op op, llvm::Value* left, llvm::Value* right) {
  const bool on_reals = left->getType()->isDoubleTy();
  if (is_comparison(op)) {
    return ir_.CreateCmp(predicate_of(op, on_reals), left, right);
  }
  if (op == Op::minimum || op == Op::maximum) {
    return ir_.CreateSelect(ir_.CreateCmp(predicate_of(op, on_reals), left, right), left, right);
  }
  return on_reals ? compute_on_reals(op, left, right) : compute_on_ints(op, left, right);
}

llvm::Value* OperationWriter::with_overflow(llvm::Instruction::BinaryOps plain,
                                            llvm::Intrinsic::ID checking, llvm::Value* left,
                                            llvm::Value* right) {
  if (site_ == nullptr) {
    return ir_.CreateBinOp(plain, left, right);
  }
  llvm::Value* pair = ir_.CreateBinaryIntrinsic(checking, left, right);
  faults_.require(ir_.CreateNot(ir_.CreateExtractValue(pair, 1)), site_);
  return ir_.CreateExtractValue(pair, 0);
}

llvm::Value* OperationWriter::compute_on_ints(Op op, llvm::Value* left, llvm::Value* right) {
  using llvm::Instruction;
  namespace checking = llvm::Intrinsic;
  switch (op) {
    case Op::add:
      return with_overflow(Instruction::Add, checking::sadd_with_overflow, left, right);
    case Op::subtract:
      return with_overflow(Instruction::Sub, checking::ssub_with_overflow, left, right);
    case Op::multiply:
      return with_overflow(Instruction::Mul, checking::smul_with_overflow, left, right);
    case Op::negate:
    case Op::absolute: {
      llvm::Value* negated =
          with_overflow(Instruction::Sub, checking::ssub_with_overflow, ir_.word(0), left);
      return op == Op::negate ? negated : ir_.choose(ir_.CreateIsNeg(negated), left, negated);
    }
    case Op::quotient:
    case Op::modulo: {
      faults_.require(ir_.CreateICmpSGT(right, ir_.word(0)), site_, left, right);
      llvm::Value* rest = ir_.CreateSRem(left, right);
      llvm::Value* ones_if_negative = ir_.CreateAShr(rest, 63);
      return op == Op::modulo ? ir_.CreateAdd(rest, ir_.CreateAnd(ones_if_negative, right))
                              : ir_.CreateAdd(ir_.CreateSDiv(left, right), ones_if_negative);
    }
    case Op::truncated_quotient:
    case Op::remainder: {
      llvm::Value* overflows =
          ir_.CreateAnd(ir_.CreateICmpEQ(left, ir_.word(std::numeric_limits<Word>::min())),
                        ir_.CreateICmpEQ(right, ir_.word(-1)));
      faults_.require(ir_.CreateAnd(ir_.CreateIsNotNull(right), ir_.CreateNot(overflows)), site_,
                      left, right);
      return op == Op::remainder ? ir_.CreateSRem(left, right) : ir_.CreateSDiv(left, right);
    }
    case Op::bit_and:
      return ir_.CreateAnd(left, right);
    case Op::bit_or:
      return ir_.CreateOr(left, right);
    case Op::bit_xor:
      return ir_.CreateXor(left, right);
    case Op::logical_not:
      return ir_.CreateNot(ir_.truth_of(left));
    case Op::both:
      return ir_.CreateAnd(ir_.truth_of(left), ir_.truth_of(right));
    case Op::either:
      return ir_.CreateOr(ir_.truth_of(left), ir_.truth_of(right));
    case Op::to_real:
      return ir_.CreateSIToFP(left, ir_.getDoubleTy());
    case Op::fit_int32: {
      llvm::Value* narrow = ir_.CreateTrunc(left, ir_.getInt32Ty());
      faults_.require(ir_.CreateICmpEQ(ir_.CreateSExt(narrow, ir_.getInt64Ty()), left), site_,
                      left);
      return left;
    }
    default:
      return compute_on_host(op, left, right);
  }
}

llvm::Value* OperationWriter::magnitude(llvm::Value* value) {
  return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
}

llvm::Value* OperationWriter::compute_on_reals(Op op, llvm::Value* left, llvm::Value* right) {
  switch (op) {
    case Op::add:
      return ir_.CreateFAdd(left, right);
    case Op::subtract:
      return ir_.CreateFSub(left, right);
    case Op::multiply:
      return ir_.CreateFMul(left, right);
    case Op::divide:
    case Op::checked_divide:
      faults_.require(ir_.CreateFCmpUNE(right, ir_.real(0)), site_);
      return ir_.CreateFDiv(left, right);
    case Op::negate:
      return ir_.CreateFNeg(left);
    case Op::absolute:
      return magnitude(left);
    case Op::sqrt:
      return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, left);
    case Op::floor:
    case Op::ceil: {
      faults_.require(ir_.CreateFCmpOLT(magnitude(left), ir_.real(0x1p63)), site_, left);
      const auto rounding = op == Op::floor ? llvm::Intrinsic::floor : llvm::Intrinsic::ceil;
      return ir_.CreateFPToSI(ir_.CreateUnaryIntrinsic(rounding, left), ir_.getInt64Ty());
    }
    case Op::fit_finite:
      faults_.require_finite(left, site_);
      return left;
    case Op::round:
      return compute_on_host(op, left, right);
    default:
      if (const RealFunction function = library_function_of(op)) {
        return ir_.call_pure(function, ir_.getDoubleTy(), {left});
      }
      return ir_.call_pure(
          applied_to_reals, ir_.getDoubleTy(),
          {ir_.word(static_cast<Word>(op)), left, ir_.CreateBitCast(right, ir_.getDoubleTy())});
  }
}

llvm::Value* OperationWriter::compute_on_host(Op op, llvm::Value* left, llvm::Value* right) {
  const auto bits_of = [&](llvm::Value* value) {
    return ir_.CreateBitCast(value, ir_.getInt64Ty());
  };
  llvm::Value* fine = ir_.call_host(
      applied, ir_.getInt64Ty(),
      {ir_.word(static_cast<Word>(op)), ir_.word(left->getType()->isDoubleTy() ? 1 : 0),
       bits_of(left), bits_of(right), scratch_});
  faults_.require(ir_.CreateIsNotNull(fine), site_, left, right);
  return ir_.CreateLoad(ir_.getInt64Ty(), scratch_);
}

}  // namespace sosie::engine
