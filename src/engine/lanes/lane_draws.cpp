// Random draws on vectors. Each lane repeats the arithmetic of support/random.hpp on its own
// counter, so it gets the bits that a single run would.

#include "engine/lanes/lane_draws.hpp"

#include "engine/lanes/lane_mask.hpp"
#include "engine/program/picks.hpp"
#include "engine/program/program.hpp"

namespace sosie::engine {
namespace {

/// The first row has the counters, and the second receives the draws.
void draw_exponentials(LaneMask mask, Word* rows, std::size_t lanes) {
  for_each_lane(mask, [&](std::size_t lane) {
    rows[lanes + lane] = to_word(random::exponential(as_stream(rows[lane])));
  });
}

llvm::Value* mix_in_lanes(VectorWriter& ir, llvm::Value* bits) {
  const auto folded = [&](llvm::Value* value, std::uint64_t shift) {
    return ir.CreateXor(value, ir.CreateLShr(value, shift));
  };
  bits = ir.CreateMul(folded(bits, 30), ir.all_wide(random::first_multiplier));
  bits = ir.CreateMul(folded(bits, 27), ir.all_wide(random::second_multiplier));
  return folded(bits, 31);
}

}  // namespace

llvm::Value* derive_in_lanes(VectorWriter& ir, llvm::Value* parents, llvm::Value* children) {
  llvm::Value* steps = ir.CreateAdd(children, ir.all_wide(1));
  return mix_in_lanes(ir,
                      ir.CreateAdd(parents, ir.CreateMul(steps, ir.all_wide(random::increment))));
}

llvm::Value* LaneStreams::next_bits() {
  counters_ = ir_.CreateAdd(counters_, ir_.all_wide(random::increment));
  return mix_in_lanes(ir_, counters_);
}

llvm::Value* LaneStreams::fraction_of(llvm::Value* top_bits) {
  return ir_.CreateFMul(ir_.CreateUIToFP(top_bits, ir_.reals()), ir_.all_real(0x1p-53));
}

llvm::Value* LaneStreams::unit() {
  return fraction_of(ir_.CreateLShr(next_bits(), spare_bits));
}

// The ziggurat's first try nearly always succeeds. Where it does not, the host makes the whole draw
// again.
llvm::Value* LaneStreams::exponential() {
  llvm::Value* before = counters_;
  llvm::Value* bits = next_bits();
  llvm::Value* layers = ir_.CreateAnd(bits, random::ziggurat_layers - 1);
  const auto width_from = [&](const double* widths) {
    llvm::Value* addresses = ir_.CreateGEP(ir_.getDoubleTy(), ir_.host_address(widths), layers);
    return ir_.CreateMaskedGather(ir_.reals(), addresses, llvm::Align(sizeof(double)));
  };
  llvm::Value* fraction = fraction_of(ir_.CreateOr(ir_.CreateLShr(bits, spare_bits), 1));
  llvm::Value* tried = ir_.CreateFMul(fraction, width_from(random::ziggurat_widths()));
  llvm::Value* misses =
      ir_.CreateAnd(mask_, ir_.CreateFCmpOGE(tried, width_from(random::ziggurat_widths() + 1)));

  llvm::Value* redrawn = nullptr;
  llvm::BasicBlock* start = ir_.GetInsertBlock();
  counters_ = ir_.if_any(misses, counters_, [&] {
    llvm::Value* rows = ir_.store_rows({ir_.CreateSelect(misses, before, counters_), tried});
    ir_.call_host(draw_exponentials, ir_.getVoidTy(),
                  {ir_.bits_of(misses), rows, ir_.lane_count()});
    redrawn = ir_.load_row(1, ir_.reals());
    return ir_.load_row(0, ir_.wide());
  });
  llvm::PHINode* drawn = ir_.CreatePHI(ir_.reals(), 2);
  drawn->addIncoming(tried, start);
  drawn->addIncoming(redrawn, llvm::cast<llvm::PHINode>(counters_)->getIncomingBlock(1));
  return drawn;
}

llvm::Value* LaneStreams::high_half_of_product(llvm::Value* bits, llvm::Value* count) {
  if (count->getType() == ir_.wide()) {
    llvm::Type* doubled = ir_.wide()->getWithNewBitWidth(128);
    llvm::Value* product =
        ir_.CreateMul(ir_.CreateZExt(bits, doubled), ir_.CreateZExt(count, doubled));
    return ir_.CreateTrunc(ir_.CreateLShr(product, 64), ir_.wide());
  }
  llvm::Value* factor = ir_.CreateZExt(count, ir_.wide());
  llvm::Value* low = ir_.CreateMul(ir_.CreateAnd(bits, 0xFFFF'FFFFU), factor);
  llvm::Value* high = ir_.CreateMul(ir_.CreateLShr(bits, 32), factor);
  llvm::Value* sum = ir_.CreateAdd(high, ir_.CreateLShr(low, 32));
  return ir_.CreateTrunc(ir_.CreateLShr(sum, 32), count->getType());
}

// A total of 1 draws nothing, and in many chains it is 1 in every lane.
llvm::Value* LaneStreams::point_in_count(llvm::Value* total) {
  llvm::Value* draws = ir_.CreateICmpNE(total, VectorWriter::all(total->getType(), 1));
  llvm::Value* before = counters_;
  llvm::Value* point =
      ir_.if_any(ir_.CreateAnd(mask_, draws), VectorWriter::all(total->getType(), 0),
                 [&] { return high_half_of_product(next_bits(), total); });
  counters_ =
      ir_.CreateSelect(draws, ir_.CreateAdd(before, ir_.all_wide(random::increment)), before);
  return point;
}

llvm::Value* LaneStreams::point_below(llvm::Value* total) {
  if (total->getType() != ir_.reals()) {
    return point_in_count(total);
  }
  llvm::Value* point = ir_.CreateFMul(unit(), total);
  // Rounding can make the point reach the total only if that is subnormal.
  llvm::Value* is_normal = ir_.CreateFCmpOGT(total, ir_.all_real(least_regular_total));
  const auto* known = llvm::dyn_cast<llvm::Constant>(is_normal);
  return known != nullptr && known->isAllOnesValue()
             ? point
             : ir_.CreateSelect(ir_.CreateFCmpOLT(point, total), point, ir_.all_real(0));
}

}  // namespace sosie::engine
