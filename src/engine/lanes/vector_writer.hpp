#pragma once

#include "engine/jit/ir_writer.hpp"

namespace sosie::engine {

/// LLVM's builder for code in which every value is a vector, with one lane for each run. A lane is
/// a truth value, an int of 32 or 64 bits, or a real. A *mask* is a vector of truth values.
class VectorWriter : public IrWriter {
 public:
  /// It writes the function's first block, which goes on at the insertion point.
  VectorWriter(llvm::Function* function, unsigned lanes);

  llvm::Type* truths() { return vector_of(getInt1Ty()); }
  llvm::Type* narrow() { return vector_of(getInt32Ty()); }
  llvm::Type* wide() { return vector_of(getInt64Ty()); }
  llvm::Type* reals() { return vector_of(getDoubleTy()); }

  static llvm::Value* all(llvm::Type* ints, Word value) {
    return llvm::ConstantInt::getSigned(ints, value);
  }
  llvm::Value* all_wide(std::uint64_t bits) { return llvm::ConstantInt::get(wide(), bits); }
  llvm::Value* all_real(double value) { return llvm::ConstantFP::get(reals(), value); }
  llvm::Value* no_lanes() { return llvm::Constant::getNullValue(truths()); }

  /// Converts between ints of any widths, and between a real and its bits.
  llvm::Value* as(llvm::Type* type, llvm::Value* value);

  /// These convert between a mask and an int of 32 bits, which has a bit for each lane.
  llvm::Value* bits_of(llvm::Value* mask);
  llvm::Value* mask_of(llvm::Value* bits);
  llvm::Value* any(llvm::Value* mask) { return CreateIsNotNull(bits_of(mask)); }

  /// Gives each lane the number of lanes below it that are set in these bits.
  llvm::Value* count_of_lanes_below(llvm::Value* bits);
  llvm::Value* in_every_lane(llvm::Value* scalar) { return CreateVectorSplat(lanes_, scalar); }

  /// Gives the words at these indices of a constant table.
  llvm::Value* entries_of(llvm::ArrayRef<Word> table, llvm::Value* indices);

  /// A variable in the function's frame.
  llvm::Value* variable(llvm::Type* type);
  /// Gives what `special` computes if any lane of the mask is set, and otherwise `usual`.
  llvm::Value* if_any(llvm::Value* mask, llvm::Value* usual,
                      llvm::function_ref<llvm::Value*()> special);

  /// The host reads and writes lanes in rows of 64-bit words. This stores up to four values as
  /// such rows, and gives the address of the first.
  llvm::Value* store_rows(llvm::ArrayRef<llvm::Value*> values);
  llvm::Value* load_row(unsigned row, llvm::Type* type);
  llvm::Value* lane_count() { return getInt64(lanes_); }

 private:
  llvm::Type* vector_of(llvm::Type* lane) const { return llvm::FixedVectorType::get(lane, lanes_); }

  unsigned lanes_;
  llvm::BasicBlock* frame_;
  llvm::Value* rows_ = nullptr;
};

}  // namespace sosie::engine
