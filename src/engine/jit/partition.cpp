// Partitions a large function into parts of bounded size. LLVM's instruction selection, scheduling
// and register allocation take time that grows with the square of a function's size, so the time
// for all parts together is linear.
//
// The blocks are put in reverse postorder, with each loop in one stretch, and cut into parts. A
// jump into another part becomes a tail call, which names the block to enter by a number. Values
// and variables that outlast such a jump live in a frame on the stack, which all parts share. No
// operation changes, so neither does any result.

#include "engine/jit/partition.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <algorithm>
#include <vector>

namespace sosie::engine {
namespace {

using Blocks = std::vector<llvm::BasicBlock*>;

/// These sizes count LLVM's instructions. A jump between parts costs a little, so a function stays
/// whole for as long as its time of compiling is about linear.
constexpr std::size_t largest_whole_function = 20'000;
constexpr std::size_t largest_whole_block = 1'500;
constexpr std::size_t part_instructions = 1'000;

/// Replaces each phi by a variable, since a predecessor may come to lie in another part.
void demote_phis(llvm::Function& function) {
  std::vector<llvm::PHINode*> phis;
  for (llvm::BasicBlock& block : function) {
    for (llvm::PHINode& phi : block.phis()) {
      phis.push_back(&phi);
    }
  }
  for (llvm::PHINode* phi : phis) {
    llvm::DemotePHIToStack(phi);
  }
}

/// Takes the variables out of the code, and gives them.
std::vector<llvm::AllocaInst*> detach_variables(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> variables;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      variable->removeFromParent();
      variables.push_back(variable);
    }
  }
  return variables;
}

void split_long_blocks(llvm::Function& function, std::size_t longest) {
  std::vector<llvm::Instruction*> starts;
  for (llvm::BasicBlock& block : function) {
    std::size_t position = 0;
    for (llvm::Instruction& instruction : block) {
      if (++position % longest == 0) {
        starts.push_back(&instruction);
      }
    }
  }
  // From the end, so that each instruction moves only once.
  for (llvm::Instruction* start : llvm::reverse(starts)) {
    start->getParent()->splitBasicBlock(start);
  }
}

/// Assigns blocks to parts. A loop that fits into one part is not cut.
class BlockGrouping {
 public:
  BlockGrouping(llvm::Function& function, std::size_t part_size)
      : loops_(llvm::DominatorTree(function)), part_size_(part_size) {
    const llvm::ReversePostOrderTraversal order(&function);
    add(Blocks(order.begin(), order.end()), nullptr);
  }

  [[nodiscard]] const std::vector<Blocks>& groups() const { return groups_; }

 private:
  void make_room(std::size_t size) {
    if (groups_.empty() || (size <= part_size_ && filled_ + size > part_size_)) {
      groups_.emplace_back();
      filled_ = 0;
    }
  }

  /// Adds the blocks of a loop, or those of the whole function if `loop` is null.
  void add(llvm::ArrayRef<llvm::BasicBlock*> blocks, const llvm::Loop* loop) {
    for (llvm::BasicBlock* block : blocks) {
      const llvm::Loop* inner = loops_.getLoopFor(block);
      if (inner == loop) {
        make_room(block->size());
        groups_.back().push_back(block);
        filled_ += block->size();
      } else if (inner->getHeader() == block && inner->getParentLoop() == loop) {
        std::size_t size = 0;
        for (const llvm::BasicBlock* member : inner->blocks()) {
          size += member->size();
        }
        make_room(size);
        add(inner->getBlocks(), inner);
      }
    }
  }

  llvm::LoopInfo loops_;
  std::size_t part_size_;
  std::vector<Blocks> groups_;
  std::size_t filled_ = 0;
};

llvm::Instruction* user_of(const llvm::Use& use) {
  return llvm::cast<llvm::Instruction>(use.getUser());
}

/// Whether the variable is used in one part alone, and is always written there before it is read.
bool is_private_to_part(llvm::AllocaInst& variable) {
  if (variable.isArrayAllocation() || !llvm::isAllocaPromotable(&variable)) {
    return false;
  }
  const llvm::Function* part = user_of(*variable.use_begin())->getFunction();
  llvm::SmallDenseMap<llvm::BasicBlock*, llvm::Instruction*> first_uses;
  for (const llvm::Use& use : variable.uses()) {
    llvm::Instruction* user = user_of(use);
    if (user->getFunction() != part) {
      return false;
    }
    llvm::Instruction*& first = first_uses[user->getParent()];
    first = first == nullptr || user->comesBefore(first) ? user : first;
  }
  Blocks live;
  for (const auto& [block, first] : first_uses) {
    if (!llvm::isa<llvm::StoreInst>(first)) {
      live.push_back(block);
    }
  }
  llvm::SmallPtrSet<llvm::BasicBlock*, 16> seen;
  while (!live.empty()) {
    llvm::BasicBlock* block = live.back();
    live.pop_back();
    if (block->isEntryBlock()) {
      return false;
    }
    for (llvm::BasicBlock* before : llvm::predecessors(block)) {
      if (!first_uses.contains(before) && seen.insert(before).second) {
        live.push_back(before);
      }
    }
  }
  return true;
}

/// A part has the parameters of the whole function, then the frame and the number of an entry.
class Partitioner {
 public:
  explicit Partitioner(llvm::Function& whole) : whole_(whole), ir_(whole.getContext()) {}

  /// Gives the number of parts.
  std::size_t run(std::size_t part_size) {
    llvm::EliminateUnreachableBlocks(whole_);
    demote_phis(whole_);
    const std::vector<llvm::AllocaInst*> variables = detach_variables(whole_);
    split_long_blocks(whole_, part_size / 4);
    llvm::BasicBlock* start = &whole_.getEntryBlock();
    const BlockGrouping grouping(whole_, part_size);
    for (const Blocks& group : grouping.groups()) {
      add_part(group);
    }
    llvm::ConstantInt* first_entry = entry_number(start);
    for (const Blocks& group : grouping.groups()) {
      redirect_jumps(group);
    }
    for (const Blocks& group : grouping.groups()) {
      pass_values(group);
    }
    for (llvm::AllocaInst* variable : variables) {
      place(variable);
    }
    ir_.SetInsertPoint(llvm::BasicBlock::Create(whole_.getContext(), "", &whole_));
    llvm::AllocaInst* frame = ir_.CreateAlloca(ir_.getInt8Ty(), ir_.getInt64(frame_bytes_));
    frame->setAlignment(frame_alignment_);
    ir_.CreateRet(call_part(whole_, start->getParent(), frame, first_entry));
    return grouping.groups().size();
  }

 private:
  [[nodiscard]] llvm::Value* frame_of(const llvm::Function& part) const {
    return part.getArg(static_cast<unsigned>(whole_.arg_size()));
  }

  void add_part(const Blocks& group) {
    std::vector<llvm::Type*> parameters = whole_.getFunctionType()->params().vec();
    parameters.insert(parameters.end(), {ir_.getPtrTy(), ir_.getInt32Ty()});
    llvm::Function* part =
        llvm::Function::Create(llvm::FunctionType::get(whole_.getReturnType(), parameters, false),
                               llvm::Function::InternalLinkage, "part", whole_.getParent());
    part->addFnAttrs(llvm::AttrBuilder(whole_.getContext(), whole_.getAttributes().getFnAttrs()));
    auto* head = llvm::BasicBlock::Create(whole_.getContext(), "", part);
    ir_.SetInsertPoint(llvm::BasicBlock::Create(whole_.getContext(), "", part));
    llvm::BasicBlock* impossible = ir_.CreateUnreachable()->getParent();
    ir_.SetInsertPoint(head);
    ir_.CreateSwitch(std::prev(part->arg_end()), impossible);
    for (llvm::BasicBlock* block : group) {
      block->removeFromParent();
      block->insertInto(part);
    }
  }

  /// The number by which other parts enter at this block.
  llvm::ConstantInt* entry_number(llvm::BasicBlock* block) {
    llvm::ConstantInt*& number = entry_numbers_[block];
    if (number == nullptr) {
      auto* entries =
          llvm::cast<llvm::SwitchInst>(block->getParent()->getEntryBlock().getTerminator());
      number = ir_.getInt32(entries->getNumCases());
      entries->addCase(number, block);
    }
    return number;
  }

  llvm::CallInst* call_part(const llvm::Function& caller, llvm::Function* part, llvm::Value* frame,
                            llvm::Value* entry) {
    std::vector<llvm::Value*> arguments;
    for (const llvm::Argument& parameter : whole_.args()) {
      arguments.push_back(caller.getArg(parameter.getArgNo()));
    }
    arguments.insert(arguments.end(), {frame, entry});
    return ir_.CreateCall(part, arguments);
  }

  llvm::BasicBlock* exit_to(llvm::BasicBlock* target, llvm::Function& part) {
    auto* exit = llvm::BasicBlock::Create(whole_.getContext(), "", &part);
    ir_.SetInsertPoint(exit);
    llvm::CallInst* call =
        call_part(part, target->getParent(), frame_of(part), entry_number(target));
    call->setTailCallKind(llvm::CallInst::TCK_MustTail);
    ir_.CreateRet(call);
    return exit;
  }

  void redirect_jumps(const Blocks& group) {
    llvm::Function& part = *group.front()->getParent();
    llvm::DenseMap<llvm::BasicBlock*, llvm::BasicBlock*> exits;
    for (llvm::BasicBlock* block : group) {
      for (llvm::Use& operand : block->getTerminator()->operands()) {
        auto* target = llvm::dyn_cast<llvm::BasicBlock>(operand.get());
        if (target != nullptr && target->getParent() != &part) {
          llvm::BasicBlock*& exit = exits[target];
          exit = exit == nullptr ? exit_to(target, part) : exit;
          operand.set(exit);
        }
      }
    }
  }

  /// Gives the offset of new room in the frame.
  std::uint64_t reserve(std::uint64_t bytes, llvm::Align alignment) {
    const std::uint64_t offset = llvm::alignTo(frame_bytes_, alignment);
    frame_bytes_ = offset + bytes;
    frame_alignment_ = std::max(frame_alignment_, alignment);
    return offset;
  }

  /// Writes an address in the frame before the instruction, and goes on writing there.
  llvm::Value* address_before(llvm::Instruction* instruction, std::uint64_t offset) {
    ir_.SetInsertPoint(instruction);
    return ir_.CreatePtrAdd(frame_of(*instruction->getFunction()), ir_.getInt64(offset));
  }

  /// Gives the value's offset in the frame. It is stored there as soon as it is computed.
  std::uint64_t slot_of(llvm::Instruction* value) {
    const auto [slot, is_new] = slots_.try_emplace(value);
    if (is_new) {
      const llvm::DataLayout& layout = whole_.getDataLayout();
      slot->second = reserve(layout.getTypeAllocSize(value->getType()),
                             layout.getABITypeAlign(value->getType()));
      ir_.CreateStore(value, address_before(value->getNextNode(), slot->second));
    }
    return slot->second;
  }

  /// Loads each operand from the frame if the part can be entered between it and its use.
  void pass_values(const Blocks& group) {
    llvm::Function& part = *group.front()->getParent();
    const llvm::DominatorTree dominators(part);
    std::vector<llvm::Use*> distant;
    for (llvm::Instruction& instruction : llvm::instructions(part)) {
      for (llvm::Use& use : instruction.operands()) {
        const auto* value = llvm::dyn_cast<llvm::Instruction>(use.get());
        if (const auto* argument = llvm::dyn_cast<llvm::Argument>(use.get())) {
          use.set(part.getArg(argument->getArgNo()));
        } else if (value != nullptr && !llvm::isa<llvm::AllocaInst>(value) &&
                   (value->getFunction() != &part ||
                    !dominators.dominates(value->getParent(), instruction.getParent()))) {
          distant.push_back(&use);
        }
      }
    }
    for (llvm::Use* use : distant) {
      const std::uint64_t slot = slot_of(llvm::cast<llvm::Instruction>(use->get()));
      use->set(ir_.CreateLoad(use->get()->getType(), address_before(user_of(*use), slot)));
    }
  }

  /// Puts a variable into the only part that needs it, or else into the frame.
  void place(llvm::AllocaInst* variable) {
    if (!variable->use_empty() && is_private_to_part(*variable)) {
      llvm::Function* part = user_of(*variable->use_begin())->getFunction();
      variable->insertBefore(part->getEntryBlock().getTerminator());
      return;
    }
    const std::uint64_t slot = reserve(
        variable->getAllocationSize(whole_.getDataLayout()).value_or(llvm::TypeSize::getZero()),
        variable->getAlign());
    for (llvm::Use& use : llvm::make_early_inc_range(variable->uses())) {
      use.set(address_before(user_of(use), slot));
    }
    variable->deleteValue();
  }

  llvm::Function& whole_;
  llvm::IRBuilder<> ir_;
  llvm::DenseMap<llvm::BasicBlock*, llvm::ConstantInt*> entry_numbers_;
  llvm::DenseMap<llvm::Instruction*, std::uint64_t> slots_;
  std::uint64_t frame_bytes_ = 0;
  llvm::Align frame_alignment_;
};

bool is_large(const llvm::Function& function) {
  return function.getInstructionCount() > largest_whole_function ||
         llvm::any_of(function, [](const llvm::BasicBlock& block) {
           return block.size() > largest_whole_block;
         });
}

}  // namespace

std::size_t partition_large_functions(llvm::Module& module) {
  std::vector<llvm::Function*> large;
  for (llvm::Function& function : module) {
    if (is_large(function)) {
      large.push_back(&function);
    }
  }
  std::size_t parts = 0;
  for (llvm::Function* function : large) {
    parts += Partitioner(*function).run(part_instructions);
  }
  return parts;
}

}  // namespace sosie::engine
