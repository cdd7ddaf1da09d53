// Translation of a program to LLVM IR, instruction by instruction. Temporaries become SSA values,
// and locals become stack slots that LLVM promotes to registers.

#include "engine/jit/translate.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

#include <map>

#include "engine/jit/code_cache.hpp"
#include "engine/jit/draws.hpp"
#include "engine/jit/message_writer.hpp"
#include "engine/jit/operation_writer.hpp"
#include "engine/jit/set_writer.hpp"
#include "engine/runtime/normal_draws.hpp"
#include "engine/runtime/services.hpp"

namespace sosie::engine {
namespace {

using Role = RegisterInfo::Role;

/// A larger program would take long to compile with its services inline, and would not fit the
/// processor's cache of instructions.
constexpr std::size_t largest_inlining_program = 10'000;

/// Whether the instruction does nothing that a fault just before it should have prevented. A store
/// whose base is not 0 goes to a stream, a constituent or an array, and none is read after a fault.
bool may_precede_checks(const Instruction& now) {
  switch (now.opcode) {
    case Opcode::compute:
    case Opcode::move:
    case Opcode::select:
    case Opcode::load:
    case Opcode::draw_unit:
    case Opcode::draw_exponential:
      return true;
    case Opcode::store:
      return now.a != zero_register;
    default:
      return false;
  }
}

class Translator {
 public:
  Translator(const Program& program, std::size_t number, llvm::Function* function)
      : program_(program),
        routine_(program.routines[number]),
        first_site_(first_site_of(routine_)),
        function_(function),
        ir_(function),
        faults_(ir_, function->getArg(1), static_cast<Word>(number)) {}

  void run() {
    ir_.SetInsertPoint(ir_.new_block());
    declare_registers();
    const std::vector<bool> is_target = jump_targets();
    for (std::size_t at = 0; at < routine_.code.size(); ++at) {
      if (is_target[at] || !may_precede_checks(routine_.code[at])) {
        faults_.flush();
      }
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

  llvm::Value* read_truth(Register reg) { return ir_.truth_of(read(reg)); }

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

  llvm::Value* site_of(const Instruction& now) {
    return now.site == no_site ? nullptr
                               : ir_.CreateAdd(ir_.word(now.site - first_site_), read(now.d));
  }

  void translate(const Instruction& now) {
    const llvm::Align aligned(sizeof(Word));
    const auto number = static_cast<std::size_t>(now.number);
    switch (now.opcode) {
      case Opcode::compute:
        write(now.target, OperationWriter(ir_, faults_, site_of(now), scratch_)
                              .compute(now.op, read(now.a), read(now.b)));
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
        faults_.require(read_truth(now.a), site_of(now), read(now.b), read(now.c));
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
        write(now.target, service(now));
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
    llvm::Value* table =
        ir_.pointer_at(function_->getArg(1), offsetof(RegisterMachine, native_routines));
    llvm::Value* callee =
        ir_.pointer_at(table, static_cast<std::size_t>(now.number) * sizeof(NativeRoutine));
    llvm::Value* status = ir_.CreateCall(function_->getFunctionType(), callee,
                                         {function_->getArg(0), function_->getArg(1), read(now.a)});
    faults_.return_unless(ir_.CreateIsNull(status), [&] { return status; });
  }

  /// Gives null if the service must be called.
  llvm::Value* inline_service(Service function, const Instruction& now) {
    const auto cells_in = [&](Register reg) {
      const RegisterInfo& info = routine_.registers[reg];
      return info.role == Role::constant ? info.value : std::numeric_limits<Cell>::max();
    };
    if ((function == services::receive || function == services::broadcast) &&
        cells_in(now.d) <= MessageWriter::most_cells) {
      MessageWriter messages(ir_, function_->getArg(0), cell(now.a), cell(now.b), cells_in(now.d));
      return function == services::receive ? messages.receive(read(now.c))
                                           : messages.broadcast(function_->getArg(1), read(now.c));
    }
    if (!SetWriter::fits(cells_in(now.c))) {
      return nullptr;
    }
    const auto set = [&] { return SetWriter(ir_, cell(now.a), cell(now.b), cells_in(now.c)); };
    if (function == services::set_contains) {
      return set().contains();
    }
    if (function == services::set_insert) {
      return set().insert(read(now.d));
    }
    return function == services::set_remove ? set().remove() : nullptr;
  }

  llvm::Value* service(const Instruction& now) {
    const Service function = program_.services[static_cast<std::size_t>(now.number)];
    if (program_.instructions <= largest_inlining_program) {
      if (llvm::Value* result = inline_service(function, now)) {
        return result;
      }
    }
    return ir_.call_host(function, ir_.getInt64Ty(),
                         {function_->getArg(1), read_bits(now.a), read_bits(now.b),
                          read_bits(now.c), read_bits(now.d)});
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
        return ir_.call_host(draw_normal, ir_.getDoubleTy(), {cell(now.a, now.number)});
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
  std::uint32_t first_site_;
  llvm::Function* function_;
  IrWriter ir_;
  FaultWriter faults_;

  llvm::Value* scratch_ = nullptr;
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
