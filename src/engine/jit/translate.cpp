// Translation of a program to LLVM IR, instruction by instruction. Temporaries become SSA values,
// and locals become stack slots that LLVM promotes to registers. An operation that is rare or may
// round differently, such as a power or a logarithm, calls the very function that the interpreter
// calls.

#include "engine/jit/translate.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

#include <map>

#include "engine/jit/code_cache.hpp"
#include "engine/jit/draws.hpp"
#include "engine/jit/predicates.hpp"

namespace sosie::engine {
namespace {

using Role = RegisterInfo::Role;

void record_fault(RegisterMachine* machine, Word routine, Word site, Word first, Word second) {
  machine->fault = {static_cast<std::size_t>(machine->first_sites[routine] + site), first, second};
}

Word applied(Word op, Word on_reals, Word left, Word right, Word* result) {
  return apply(static_cast<Op>(op), on_reals != 0, left, right, *result) ? 1 : 0;
}

class Translator {
 public:
  Translator(const Program& program, std::size_t number, llvm::Function* function)
      : program_(program),
        routine_(program.routines[number]),
        number_(static_cast<Word>(number)),
        first_site_(first_site_of(routine_)),
        function_(function),
        ir_(function) {}

  void run() {
    ir_.SetInsertPoint(ir_.new_block());
    declare_registers();
    const std::vector<bool> is_target = jump_targets();
    for (std::size_t at = 0; at < routine_.code.size(); ++at) {
      if (is_target[at]) {
        ir_.CreateBr(block_at(at));
        ir_.SetInsertPoint(block_at(at));
      }
      translate(routine_.code[at]);
    }
    ir_.CreateUnreachable();
  }

 private:
  llvm::BasicBlock* block_at(std::size_t position) {
    llvm::BasicBlock*& block = blocks_[position];
    if (block == nullptr) {
      block = ir_.new_block();
    }
    return block;
  }

  [[nodiscard]] std::vector<bool> jump_targets() const {
    std::vector<bool> is_target(routine_.code.size());
    for (const Instruction& instruction : routine_.code) {
      if (is_jump(instruction.opcode)) {
        is_target[static_cast<std::size_t>(instruction.number)] = true;
      }
    }
    for (const Choice& choice : routine_.choices) {
      for (const std::size_t target : choice.targets) {
        is_target[target] = true;
      }
    }
    return is_target;
  }

  llvm::Type* type_of(Register reg) {
    return routine_.registers[reg].is_real ? ir_.getDoubleTy() : ir_.getInt64Ty();
  }

  void declare_registers() {
    scratch_ = ir_.CreateAlloca(ir_.getInt64Ty());
    for (Register reg = 0; reg < routine_.registers.size(); ++reg) {
      const RegisterInfo& info = routine_.registers[reg];
      llvm::Value* value = nullptr;
      if (info.role == Role::constant) {
        value = ir_.CreateBitCast(ir_.word(info.value), type_of(reg));
      } else if (info.role == Role::argument) {
        value = function_->getArg(2);
      } else if (info.role == Role::local) {
        value = ir_.CreateAlloca(type_of(reg));
      }
      registers_.push_back(value);
    }
  }

  llvm::Value* read(Register reg) {
    return routine_.registers[reg].role == Role::local
               ? ir_.CreateLoad(type_of(reg), registers_[reg])
               : registers_[reg];
  }

  llvm::Value* read_bits(Register reg) { return ir_.CreateBitCast(read(reg), ir_.getInt64Ty()); }

  /// Most truth values are widened comparisons; going back to those saves LLVM much work.
  llvm::Value* read_truth(Register reg) {
    llvm::Value* value = read(reg);
    if (auto* widened = llvm::dyn_cast<llvm::ZExtInst>(value)) {
      return widened->getOperand(0);
    }
    return ir_.CreateICmpNE(value, ir_.word(0));
  }

  void write(Register reg, llvm::Value* value) {
    if (value->getType()->isIntegerTy(1)) {
      value = ir_.CreateZExt(value, ir_.getInt64Ty());
    }
    if (routine_.registers[reg].role == Role::local) {
      ir_.CreateStore(value, registers_[reg]);
    } else {
      registers_[reg] = value;
    }
  }

  llvm::Value* cell(Register base, Cell offset = 0) {
    llvm::Value* first = ir_.CreateGEP(ir_.getInt64Ty(), function_->getArg(0), read(base));
    return ir_.CreateGEP(ir_.getInt64Ty(), first, ir_.word(offset));
  }

  /// Goes on if `holds`; otherwise writes `leave`, which must end its block.
  template <typename Leave>
  void continue_if(llvm::Value* holds, const Leave& leave) {
    llvm::BasicBlock* fine = ir_.new_block();
    llvm::BasicBlock* failed = ir_.new_block();
    ir_.branch_likely(holds, fine, failed);
    ir_.SetInsertPoint(failed);
    leave();
    ir_.SetInsertPoint(fine);
  }

  void require(llvm::Value* holds, std::uint32_t site, Register first = zero_register,
               Register second = zero_register) {
    if (site == no_site) {
      return;
    }
    continue_if(holds, [&] {
      llvm::Value* own_site = ir_.CreateAdd(ir_.word(site - first_site_), read(site_distance_));
      ir_.call_host(
          record_fault, ir_.getVoidTy(),
          {function_->getArg(1), ir_.word(number_), own_site, read_bits(first), read_bits(second)});
      ir_.CreateRet(ir_.getInt32(static_cast<std::uint32_t>(Status::faulted)));
    });
  }

  void translate(const Instruction& now) {
    const llvm::Align aligned(sizeof(Word));
    const auto number = static_cast<std::size_t>(now.number);
    site_distance_ = now.d;
    switch (now.opcode) {
      case Opcode::compute:
        write(now.target, compute(now));
        break;
      case Opcode::arrive:
        break;
      case Opcode::move:
        write(now.target, read(now.a));
        break;
      case Opcode::select:
        write(now.target, select(now));
        break;
      case Opcode::load:
        write(now.target, ir_.CreateLoad(type_of(now.target), cell(now.a, now.number)));
        break;
      case Opcode::store:
        ir_.CreateStore(read(now.b), cell(now.a, now.number));
        break;
      case Opcode::copy:
        ir_.CreateMemMove(cell(now.a), aligned, cell(now.b), aligned, number * sizeof(Word));
        break;
      case Opcode::clear:
        ir_.CreateMemSet(cell(now.a), ir_.getInt8(0), number * sizeof(Word), aligned);
        break;
      case Opcode::jump:
      case Opcode::jump_if:
      case Opcode::jump_unless:
      case Opcode::jump_unless_handing_over:
        jump(now);
        break;
      case Opcode::require:
        require(read_truth(now.a), now.site, now.b, now.c);
        break;
      case Opcode::draw_unit:
      case Opcode::draw_below:
      case Opcode::draw_exponential:
      case Opcode::draw_normal:
        write(now.target, draw(now));
        break;
      case Opcode::pick:
        pick(now);
        break;
      case Opcode::call:
        call(now);
        break;
      case Opcode::service:
        write(now.target, ir_.call_host(program_.services[number], ir_.getInt64Ty(),
                                        {function_->getArg(1), read_bits(now.a), read_bits(now.b),
                                         read_bits(now.c), read_bits(now.d)}));
        break;
      case Opcode::finish:
        ir_.CreateRet(ir_.getInt32(static_cast<std::uint32_t>(number)));
        ir_.SetInsertPoint(ir_.new_block());
        break;
    }
  }

  /// Gives the same value, but hides from the optimiser where it came from.
  llvm::Value* opaque(llvm::Value* value) {
    llvm::FunctionType* type = llvm::FunctionType::get(value->getType(), {value->getType()}, false);
    llvm::CallInst* call = ir_.CreateCall(llvm::InlineAsm::get(type, "", "=r,0", false), {value});
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    return call;
  }

  /// x86 has no conditional move of reals, and LLVM would branch on every guard of a rate. Masking
  /// the bits costs less than mispredicting one branch in ten.
  llvm::Value* select(const Instruction& now) {
    const RegisterInfo& otherwise = routine_.registers[now.c];
    if (otherwise.is_real && otherwise.role == Role::constant && otherwise.value == 0) {
      llvm::Value* mask = opaque(ir_.CreateSExt(read_truth(now.a), ir_.getInt64Ty()));
      return ir_.CreateBitCast(ir_.CreateAnd(mask, read_bits(now.b)), ir_.getDoubleTy());
    }
    return ir_.choose(read_truth(now.a), read(now.b), read(now.c));
  }

  void jump(const Instruction& now) {
    llvm::BasicBlock* target = block_at(static_cast<std::size_t>(now.number));
    llvm::BasicBlock* next = ir_.new_block();
    if (now.opcode == Opcode::jump || now.opcode == Opcode::jump_unless_handing_over) {
      ir_.CreateBr(target);
    } else if (now.opcode == Opcode::jump_if) {
      ir_.CreateCondBr(read_truth(now.a), target, next);
    } else {
      ir_.CreateCondBr(read_truth(now.a), next, target);
    }
    ir_.SetInsertPoint(next);
  }

  /// The call goes through the machine's table, since the callee may be compiled at another time.
  void call(const Instruction& now) {
    const auto pointer_at = [&](llvm::Value* base, std::size_t offset) {
      return ir_.CreateLoad(ir_.getPtrTy(), ir_.CreatePtrAdd(base, ir_.getInt64(offset)));
    };
    llvm::Value* table =
        pointer_at(function_->getArg(1), offsetof(RegisterMachine, native_routines));
    llvm::Value* callee =
        pointer_at(table, static_cast<std::size_t>(now.number) * sizeof(NativeRoutine));
    llvm::Value* status = ir_.CreateCall(function_->getFunctionType(), callee,
                                         {function_->getArg(0), function_->getArg(1), read(now.a)});
    continue_if(ir_.CreateIsNull(status), [&] { ir_.CreateRet(status); });
  }

  llvm::Value* compute(const Instruction& now) {
    llvm::Value* left = read(now.a);
    llvm::Value* right = read(now.b);
    if (is_comparison(now.op)) {
      return ir_.CreateCmp(predicate_of(now.op, now.on_reals), left, right);
    }
    if (now.op == Op::minimum || now.op == Op::maximum) {
      return ir_.CreateSelect(ir_.CreateCmp(predicate_of(now.op, now.on_reals), left, right), left,
                              right);
    }
    return now.on_reals ? compute_on_reals(now, left, right) : compute_on_ints(now, left, right);
  }

  llvm::Value* with_overflow(llvm::Instruction::BinaryOps plain, llvm::Intrinsic::ID checking,
                             std::uint32_t site, llvm::Value* left, llvm::Value* right) {
    if (site == no_site) {
      return ir_.CreateBinOp(plain, left, right);
    }
    llvm::Value* pair = ir_.CreateBinaryIntrinsic(checking, left, right);
    require(ir_.CreateNot(ir_.CreateExtractValue(pair, 1)), site);
    return ir_.CreateExtractValue(pair, 0);
  }

  llvm::Value* compute_on_ints(const Instruction& now, llvm::Value* left, llvm::Value* right) {
    using llvm::Instruction;
    namespace checking = llvm::Intrinsic;
    switch (now.op) {
      case Op::add:
        return with_overflow(Instruction::Add, checking::sadd_with_overflow, now.site, left, right);
      case Op::subtract:
        return with_overflow(Instruction::Sub, checking::ssub_with_overflow, now.site, left, right);
      case Op::multiply:
        return with_overflow(Instruction::Mul, checking::smul_with_overflow, now.site, left, right);
      case Op::negate:
      case Op::absolute: {
        llvm::Value* negated = with_overflow(Instruction::Sub, checking::ssub_with_overflow,
                                             now.site, ir_.word(0), left);
        return now.op == Op::negate ? negated : ir_.choose(ir_.CreateIsNeg(negated), left, negated);
      }
      case Op::quotient:
      case Op::modulo: {
        require(ir_.CreateICmpSGT(right, ir_.word(0)), now.site, now.a, now.b);
        llvm::Value* rest = ir_.CreateSRem(left, right);
        llvm::Value* ones_if_negative = ir_.CreateAShr(rest, 63);
        return now.op == Op::modulo ? ir_.CreateAdd(rest, ir_.CreateAnd(ones_if_negative, right))
                                    : ir_.CreateAdd(ir_.CreateSDiv(left, right), ones_if_negative);
      }
      case Op::truncated_quotient:
      case Op::remainder: {
        llvm::Value* overflows =
            ir_.CreateAnd(ir_.CreateICmpEQ(left, ir_.word(std::numeric_limits<Word>::min())),
                          ir_.CreateICmpEQ(right, ir_.word(-1)));
        require(ir_.CreateAnd(ir_.CreateIsNotNull(right), ir_.CreateNot(overflows)), now.site,
                now.a, now.b);
        return now.op == Op::remainder ? ir_.CreateSRem(left, right) : ir_.CreateSDiv(left, right);
      }
      case Op::bit_and:
        return ir_.CreateAnd(left, right);
      case Op::bit_or:
        return ir_.CreateOr(left, right);
      case Op::bit_xor:
        return ir_.CreateXor(left, right);
      case Op::logical_not:
        return ir_.CreateNot(read_truth(now.a));
      case Op::both:
        return ir_.CreateAnd(read_truth(now.a), read_truth(now.b));
      case Op::either:
        return ir_.CreateOr(read_truth(now.a), read_truth(now.b));
      case Op::to_real:
        return ir_.CreateSIToFP(left, ir_.getDoubleTy());
      case Op::fit_int32: {
        llvm::Value* narrow = ir_.CreateTrunc(left, ir_.getInt32Ty());
        require(ir_.CreateICmpEQ(ir_.CreateSExt(narrow, ir_.getInt64Ty()), left), now.site, now.a);
        return left;
      }
      default:
        return compute_on_host(now);
    }
  }

  llvm::Value* magnitude(llvm::Value* value) {
    return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
  }

  llvm::Value* compute_on_reals(const Instruction& now, llvm::Value* left, llvm::Value* right) {
    switch (now.op) {
      case Op::add:
        return ir_.CreateFAdd(left, right);
      case Op::subtract:
        return ir_.CreateFSub(left, right);
      case Op::multiply:
        return ir_.CreateFMul(left, right);
      case Op::divide:
      case Op::checked_divide:
        require(ir_.CreateFCmpUNE(right, ir_.real(0)), now.site);
        return ir_.CreateFDiv(left, right);
      case Op::negate:
        return ir_.CreateFNeg(left);
      case Op::absolute:
        return magnitude(left);
      case Op::sqrt:
        return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, left);
      case Op::floor:
      case Op::ceil: {
        require(ir_.CreateFCmpOLT(magnitude(left), ir_.real(0x1p63)), now.site, now.a);
        const auto rounding = now.op == Op::floor ? llvm::Intrinsic::floor : llvm::Intrinsic::ceil;
        return ir_.CreateFPToSI(ir_.CreateUnaryIntrinsic(rounding, left), ir_.getInt64Ty());
      }
      case Op::fit_finite:
        require(ir_.CreateFCmpOLE(magnitude(left), ir_.real(std::numeric_limits<double>::max())),
                now.site, now.a);
        return left;
      default:
        return compute_on_host(now);
    }
  }

  llvm::Value* compute_on_host(const Instruction& now) {
    llvm::Value* fine =
        ir_.call_host(applied, ir_.getInt64Ty(),
                      {ir_.word(static_cast<Word>(now.op)), ir_.word(now.on_reals ? 1 : 0),
                       read_bits(now.a), read_bits(now.b), scratch_});
    require(ir_.CreateIsNotNull(fine), now.site, now.a, now.b);
    return ir_.CreateLoad(type_of(now.target), scratch_);
  }

  llvm::Value* draw(const Instruction& now) {
    StreamWriter stream(ir_, cell(now.a, now.number));
    switch (now.opcode) {
      case Opcode::draw_unit:
        return stream.unit();
      case Opcode::draw_below:
        return stream.below(read(now.b));
      case Opcode::draw_exponential:
        return stream.exponential();
      default:
        return stream.normal();
    }
  }

  void pick(const Instruction& now) {
    const Choice& choice = routine_.choices[static_cast<std::size_t>(now.number)];
    std::vector<llvm::Value*> sums;
    std::vector<llvm::BasicBlock*> targets;
    for (std::size_t at = 0; at < choice.targets.size(); ++at) {
      sums.push_back(read(choice.running_sums[at]));
      targets.push_back(block_at(choice.targets[at]));
    }
    StreamWriter(ir_, cell(now.a)).pick(std::move(sums), targets);
    ir_.SetInsertPoint(ir_.new_block());
  }

  const Program& program_;
  const Routine& routine_;
  Word number_;
  std::uint32_t first_site_;
  llvm::Function* function_;
  IrWriter ir_;

  llvm::Value* scratch_ = nullptr;
  /// The register that is added to the fault site of the current instruction.
  Register site_distance_ = zero_register;
  std::vector<llvm::Value*> registers_;
  std::map<std::size_t, llvm::BasicBlock*> blocks_;
};

}  // namespace

std::string translate(const Program& program, const std::vector<std::size_t>& routines,
                      llvm::Module& module) {
  llvm::IRBuilder<> types(module.getContext());
  llvm::FunctionType* signature = llvm::FunctionType::get(
      types.getInt32Ty(), {types.getPtrTy(), types.getPtrTy(), types.getInt64Ty()}, false);
  std::vector<llvm::Constant*> listed;
  for (const std::size_t number : routines) {
    llvm::Function* function = llvm::Function::Create(signature, llvm::Function::InternalLinkage,
                                                      "routine" + std::to_string(number), module);
    // A service that runs out of memory throws through compiled code.
    function->setUWTableKind(llvm::UWTableKind::Sync);
    listed.push_back(function);
    Translator(program, number, function).run();
  }
  llvm::ArrayType* type = llvm::ArrayType::get(types.getPtrTy(), listed.size());
  auto* table = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal("routines", type));
  table->setInitializer(llvm::ConstantArray::get(type, listed));
  return table->getName().str();
}

}  // namespace sosie::engine
