#pragma once

#include <llvm/IR/InstrTypes.h>

#include "model/operation.hpp"

namespace sosie::engine {

/// The comparison that `op` makes. A minimum or maximum takes its left operand if that holds.
inline llvm::CmpInst::Predicate predicate_of(Op op, bool on_reals) {
  using llvm::CmpInst;
  switch (op) {
    case Op::less:
    case Op::minimum:
      return on_reals ? CmpInst::FCMP_OLT : CmpInst::ICMP_SLT;
    case Op::less_equal:
      return on_reals ? CmpInst::FCMP_OLE : CmpInst::ICMP_SLE;
    case Op::greater:
    case Op::maximum:
      return on_reals ? CmpInst::FCMP_OGT : CmpInst::ICMP_SGT;
    case Op::greater_equal:
      return on_reals ? CmpInst::FCMP_OGE : CmpInst::ICMP_SGE;
    case Op::equal:
      return on_reals ? CmpInst::FCMP_OEQ : CmpInst::ICMP_EQ;
    default:
      return on_reals ? CmpInst::FCMP_UNE : CmpInst::ICMP_NE;
  }
}

}  // namespace sosie::engine
