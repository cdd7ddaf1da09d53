// If-conversion of a chain's step, so that several runs take it together in the lanes of a vector.
// The blocks of the step are run one after the other. Each has a mask of the lanes whose runs pass
// through it, and its writes change those lanes alone. A single run spends most of its time on
// jumps that the processor cannot predict, and here there are none, apart from those that skip a
// costly block when no lane needs it.
//
// A lane that fails is only marked. Its run is made again alone, which gives the message.

#include "engine/lanes/lane_translation.hpp"

#include <llvm/IR/Module.h>

#include "engine/lanes/lane_code.hpp"
#include "engine/lanes/lane_draws.hpp"
#include "engine/lanes/lane_operations.hpp"
#include "engine/lanes/lane_start.hpp"
#include "engine/lanes/lane_storage.hpp"
#include "engine/lanes/tabulation.hpp"

namespace sosie::engine {
namespace {

using Slot = LaneStorage::Slot;

/// Skipping fewer instructions than this gains less than a mispredicted jump costs.
constexpr std::size_t least_skipped_cost = 32;

/// Replaces the first row by the results.
void serve_lanes(LaneServices* services, Service service, LaneMask mask, Word* rows,
                 std::size_t lanes) {
  for_each_lane(mask, [&](std::size_t lane) {
    const auto row = [&](std::size_t number) { return rows[number * lanes + lane]; };
    rows[lane] = services->serve(lane, service, {row(0), row(1), row(2), row(3)});
  });
}

class LaneTranslator {
 public:
  LaneTranslator(const LanePlan& plan, unsigned lanes, llvm::Function* function)
      : plan_(plan),
        routine_(plan.routine()),
        blocks_(plan.flow.blocks),
        function_(function),
        ir_(function, lanes),
        storage_(ir_, plan.flow),
        tabulator_(plan),
        values_(routine_.registers.size()),
        register_slots_(routine_.registers.size()),
        masks_(blocks_.size()),
        arrivals_(blocks_.size()) {
    declare_slots(lanes);
  }

  void run() {
    clear_transient_slots();
    masks_[0] = ir_.mask_of(function_->getArg(3));
    unless_empty(masks_[0], [&] {
      start_in_lanes(ir_, storage_, plan_, function_->getArg(3), function_->getArg(4));
      write_blocks(0, plan_.flow.head);
    });

    llvm::BasicBlock* step = ir_.new_block();
    llvm::BasicBlock* leave = ir_.new_block();
    ir_.CreateBr(step);
    ir_.SetInsertPoint(step);
    clear_transient_slots();
    masks_[plan_.flow.head] = ir_.mask_of(function_->getArg(2));
    write_blocks(plan_.flow.head, blocks_.size());
    storage_.flush();
    llvm::Value* done = storage_.read_all(done_);
    llvm::Value* failed = storage_.read_all(failed_);
    ir_.branch_likely(ir_.CreateNot(ir_.any(ir_.CreateOr(done, failed))), step, leave);

    ir_.SetInsertPoint(leave);
    const auto bits = [&](llvm::Value* mask) {
      return ir_.CreateZExt(ir_.bits_of(mask), ir_.getInt64Ty());
    };
    ir_.CreateRet(ir_.CreateOr(bits(done), ir_.CreateShl(bits(failed), 32)));
  }

 private:
  /// How the lanes of a block are found.
  struct Arrival {
    /// Where several ways meet, it gathers their lanes.
    std::optional<Slot> gathered = {};
    /// Otherwise this computes them, at the block's start, so that few masks are alive at once.
    std::function<llvm::Value*()> compute = {};
  };

  [[nodiscard]] bool is_narrow(Register reg) const {
    return plan_.register_ranges[reg].within(narrow_ints);
  }

  [[nodiscard]] bool is_narrow(const Instruction& now) const {
    return is_narrow(now.target) && (now.on_reals || (is_narrow(now.a) && is_narrow(now.b)));
  }

  llvm::Type* type_of(Register reg) {
    if (routine_.registers[reg].is_real) {
      return ir_.reals();
    }
    if (plan_.register_ranges[reg].within({0, 1})) {
      return ir_.truths();
    }
    return is_narrow(reg) ? ir_.narrow() : ir_.wide();
  }

  Slot add_transient_slot(llvm::Type* type) {
    return transient_slots_.emplace_back(storage_.add(ir_.variable(type), type), type).first;
  }

  void declare_slots(unsigned lanes) {
    std::uint64_t rows = 0;
    const auto next_row = [&] {
      return ir_.CreateConstGEP1_64(ir_.getInt64Ty(), function_->getArg(0), lanes * rows++);
    };
    for (Cell cell = 0; cell < plan_.program().cells; ++cell) {
      storage_.add(next_row(), plan_.is_narrow(cell) ? ir_.narrow() : ir_.wide());
    }
    storage_.add(next_row(), ir_.wide());  // the numbers of the runs
    for (Register reg = 0; reg < routine_.registers.size(); ++reg) {
      const RegisterInfo& info = routine_.registers[reg];
      if (plan_.is_lasting[reg]) {
        register_slots_[reg] = storage_.add(next_row(), type_of(reg));
      } else if (info.role == RegisterInfo::Role::local) {
        register_slots_[reg] = add_transient_slot(type_of(reg));
      } else if (info.role != RegisterInfo::Role::temporary) {
        values_[reg] = ir_.as(type_of(reg), VectorWriter::all(ir_.wide(), info.value));
      }
    }
    for (std::size_t at = 0; at < blocks_.size(); ++at) {
      if (blocks_[at].predecessors.size() > 1 && !blocks_[at].follows_dominator) {
        arrivals_[at].gathered = add_transient_slot(ir_.truths());
      }
    }
    done_ = add_transient_slot(ir_.truths());
    failed_ = storage_.add(ir_.variable(ir_.truths()), ir_.truths());
    storage_.write_all(failed_, ir_.no_lanes());
  }

  void clear_transient_slots() {
    for (const auto& [slot, type] : transient_slots_) {
      storage_.write_all(slot, llvm::Constant::getNullValue(type));
    }
  }

  void add_lanes(Slot slot, llvm::Value* mask) {
    storage_.write_all(slot, ir_.CreateOr(storage_.read_all(slot), mask));
  }

  llvm::Value* read(Register reg) {
    const std::optional<Slot> slot = register_slots_[reg];
    return slot ? storage_.read(*slot) : values_[reg];
  }

  void write(Register reg, llvm::Value* value) {
    if (const std::optional<Slot> slot = register_slots_[reg]) {
      storage_.write(*slot, value, mask_);
    } else {
      values_[reg] = routine_.registers[reg].is_real ? ir_.as(ir_.reals(), value) : value;
    }
  }

  [[nodiscard]] Slot slot_at(Register base, Cell offset = 0) const {
    return static_cast<Slot>(plan_.cell_at(base, offset));
  }

  void unless_empty(llvm::Value* mask, llvm::function_ref<void()> body) {
    llvm::BasicBlock* some = ir_.new_block();
    llvm::BasicBlock* after = ir_.new_block();
    storage_.flush();
    ir_.CreateCondBr(ir_.any(mask), some, after);
    ir_.SetInsertPoint(some);
    body();
    storage_.forget();
    ir_.CreateBr(after);
    ir_.SetInsertPoint(after);
  }

  /// Whether it pays to test if any lane needs the blocks from `first` up to `end`.
  [[nodiscard]] bool is_worth_skipping(std::size_t first, std::size_t end) const {
    const BasicBlock& block = blocks_[first];
    // Nearly every lane comes to the last block of the step.
    if (!block.dominator || block.follows_dominator || end == blocks_.size()) {
      return false;
    }
    std::size_t cost = 0;
    for (std::size_t at = block.first; at < blocks_[end - 1].end; ++at) {
      const Instruction& now = routine_.code[at];
      const bool is_rare_or_slow =
          now.opcode == Opcode::service || now.opcode == Opcode::finish ||
          (now.opcode == Opcode::compute && is_computed_by_host(now, is_narrow(now)));
      cost += is_rare_or_slow ? least_skipped_cost : 1;
    }
    return cost >= least_skipped_cost;
  }

  llvm::Value* lanes_of(std::size_t block) {
    if (masks_[block] != nullptr) {
      return masks_[block];
    }
    if (blocks_[block].follows_dominator) {
      return masks_[blocks_[block].dominator.value()];
    }
    const Arrival& arrival = arrivals_[block];
    return arrival.gathered ? storage_.read_all(*arrival.gathered) : arrival.compute();
  }

  void write_blocks(std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end;) {
      masks_[at] = lanes_of(at);
      const std::optional<std::size_t> dominated_end = blocks_[at].dominated_end;
      if (!dominated_end || !is_worth_skipping(at, *dominated_end)) {
        write_block(at++);
        continue;
      }
      unless_empty(masks_[at], [&] {
        write_block(at);
        write_blocks(at + 1, *dominated_end);
      });
      at = *dominated_end;
    }
  }

  void write_block(std::size_t number) {
    const BasicBlock& block = blocks_[number];
    storage_.enter(number);
    mask_ = masks_[number];
    for (const Instruction& now : instructions_of(routine_, block)) {
      translate(now);
    }
    const Instruction& last = routine_.code[block.end - 1];
    const auto target = static_cast<std::size_t>(last.number);
    if (last.opcode == Opcode::pick) {
      pick(last);
    } else if (last.opcode == Opcode::finish) {
      add_lanes(static_cast<Status>(last.number) == Status::done ? done_ : failed_, mask_);
    } else if (is_jump(last.opcode) && !always_jumps(last)) {
      llvm::Value* holds = ir_.as(ir_.truths(), read(last.a));
      llvm::Value* jumps = last.opcode == Opcode::jump_if ? holds : ir_.CreateNot(holds);
      go_to(target, [jumps] { return jumps; });
      go_to(block.end, [this, jumps] { return ir_.CreateNot(jumps); });
    } else {
      go_to(is_jump(last.opcode) ? target : block.end,
            [this] { return ir_.CreateNot(ir_.no_lanes()); });
    }
  }

  /// The lanes of the current block for which the condition holds go on at this position.
  void go_to(std::size_t position, std::function<llvm::Value*()> condition) {
    const std::size_t block = plan_.flow.block_at(position);
    if (block == plan_.flow.head) {
      return;
    }
    Arrival& arrival = arrivals_[block];
    arrival.compute = [this, mask = mask_, condition = std::move(condition)] {
      return ir_.CreateAnd(mask, condition());
    };
    if (arrival.gathered) {
      add_lanes(*arrival.gathered, arrival.compute());
    }
  }

  void pick(const Instruction& now) {
    const Choice& choice = routine_.choices[static_cast<std::size_t>(now.number)];
    const Register total = choice.running_sums.back();
    llvm::Type* ints = is_narrow(total) ? ir_.narrow() : ir_.wide();
    llvm::Type* type = now.on_reals ? ir_.reals() : ints;
    LaneStreams streams(ir_, storage_.read(slot_at(now.a)), mask_);
    llvm::Value* point = streams.point_below(ir_.as(type, read(total)));
    storage_.write(slot_at(now.a), streams.counters(), mask_);

    // The last option takes every point that the others leave, and so has no upper end.
    const auto is_below = [this, point, type](llvm::Value* sum) {
      if (sum == nullptr) {
        return ir_.CreateNot(ir_.no_lanes());
      }
      return type == ir_.reals() ? ir_.CreateFCmpOLT(point, sum)
                                 : ir_.CreateICmpSLT(point, ir_.as(type, sum));
    };
    llvm::Value* lower = nullptr;
    for (std::size_t at = 0; at < choice.targets.size(); ++at) {
      llvm::Value* upper = at + 1 < choice.targets.size() ? read(choice.running_sums[at]) : nullptr;
      // The sums grow, so this finds the points between two. Each comparison then serves twice.
      go_to(choice.targets[at], [this, is_below, lower, upper] {
        return lower == nullptr ? is_below(upper) : ir_.CreateXor(is_below(lower), is_below(upper));
      });
      lower = upper;
    }
  }

  void translate(const Instruction& now) {
    switch (now.opcode) {
      case Opcode::compute:
        compute(now);
        break;
      case Opcode::move:
        write(now.target, read(now.a));
        break;
      case Opcode::select: {
        llvm::Type* type = type_of(now.target);
        write(now.target, ir_.CreateSelect(ir_.as(ir_.truths(), read(now.a)),
                                           ir_.as(type, read(now.b)), ir_.as(type, read(now.c))));
        break;
      }
      case Opcode::load:
        write(now.target, storage_.read(slot_at(now.a, now.number)));
        break;
      case Opcode::store:
        store(now);
        break;
      case Opcode::require:
        add_lanes(failed_, ir_.CreateAnd(mask_, ir_.CreateNot(ir_.as(ir_.truths(), read(now.a)))));
        break;
      case Opcode::draw_unit:
      case Opcode::draw_exponential:
        draw(now);
        break;
      case Opcode::service:
        serve(now);
        break;
      default:
        break;  // it ends its block
    }
  }

  void store(const Instruction& now) {
    llvm::Value* value = read(now.b);
    storage_.write(slot_at(now.a, now.number), value, mask_);
    if (plan_.is_narrow(plan_.cell_at(now.a, now.number)) && !is_narrow(now.b)) {
      llvm::Value* stored = ir_.as(value->getType(), ir_.as(ir_.narrow(), value));
      add_lanes(failed_, ir_.CreateAnd(mask_, ir_.CreateICmpNE(stored, value)));
    }
  }

  llvm::Value* computed(const Instruction& now, llvm::Value* mask) {
    const LaneResult result =
        compute_in_lanes(ir_, now,
                         {read(now.a), read(now.b), is_narrow(now) ? ir_.narrow() : ir_.wide(),
                          mask, is_narrow(now.a) && is_narrow(now.b)});
    if (result.fails != nullptr) {
      add_lanes(failed_, ir_.CreateAnd(mask, result.fails));
    }
    return result.value;
  }

  llvm::Value* looked_up(const Instruction& now, const Table& table) {
    llvm::Value* index = ir_.CreateSub(ir_.as(ir_.wide(), read(table.source)),
                                       VectorWriter::all(ir_.wide(), table.first));
    llvm::Value* is_inside = ir_.CreateICmpULT(index, ir_.all_wide(table.results.size()));
    llvm::Value* found =
        ir_.entries_of(table.results, ir_.CreateSelect(is_inside, index, ir_.all_wide(0)));
    llvm::Value* result = ir_.variable(ir_.wide());
    ir_.CreateStore(found, result);
    llvm::Value* outside = ir_.CreateAnd(mask_, ir_.CreateNot(is_inside));
    // The operands are read here, since what is read inside the branch is of no use after it.
    read(now.a);
    read(now.b);
    unless_empty(outside, [&] {
      llvm::Value* others = ir_.as(ir_.wide(), computed(now, outside));
      ir_.CreateStore(ir_.CreateSelect(outside, others, found), result);
    });
    return ir_.CreateLoad(ir_.wide(), result);
  }

  void compute(const Instruction& now) {
    const bool is_costly = (now.on_reals || now.op == Op::power) && is_computed_by_host(now, false);
    const std::optional<Table> table = is_costly ? tabulator_.table_of(now) : std::nullopt;
    write(now.target, table ? looked_up(now, *table) : computed(now, mask_));
  }

  void draw(const Instruction& now) {
    const Slot slot = slot_at(now.a, now.number);
    LaneStreams streams(ir_, storage_.read(slot), mask_);
    write(now.target, now.opcode == Opcode::draw_unit ? streams.unit() : streams.exponential());
    storage_.write(slot, streams.counters(), mask_);
  }

  void serve(const Instruction& now) {
    llvm::Value* sound = ir_.CreateAnd(mask_, ir_.CreateNot(storage_.read_all(failed_)));
    llvm::Value* rows = ir_.store_rows({read(now.a), read(now.b), read(now.c), read(now.d)});
    const Service service = plan_.program().services[static_cast<std::size_t>(now.number)];
    storage_.flush();
    ir_.call_host(serve_lanes, ir_.getVoidTy(),
                  {function_->getArg(1), ir_.host_address(service), ir_.bits_of(sound), rows,
                   ir_.lane_count()});
    write(now.target, ir_.load_row(0, ir_.wide()));
  }

  const LanePlan& plan_;
  const Routine& routine_;
  const std::vector<BasicBlock>& blocks_;
  llvm::Function* function_;
  VectorWriter ir_;
  /// Its first slots are the rows of memory.
  LaneStorage storage_;
  Tabulator tabulator_;

  /// Each register has either a value or a slot.
  std::vector<llvm::Value*> values_;
  std::vector<std::optional<Slot>> register_slots_;
  /// These do not outlast a step.
  std::vector<std::pair<Slot, llvm::Type*>> transient_slots_;
  std::vector<llvm::Value*> masks_;
  std::vector<Arrival> arrivals_;
  llvm::Value* mask_ = nullptr;  ///< that of the current block
  Slot done_ = 0;
  Slot failed_ = 0;
};

}  // namespace

std::string translate_to_lanes(const LanePlan& plan, unsigned lanes, llvm::Module& module) {
  llvm::IRBuilder<> types(module.getContext());
  llvm::FunctionType* signature =
      llvm::FunctionType::get(types.getInt64Ty(),
                              {types.getPtrTy(), types.getPtrTy(), types.getInt32Ty(),
                               types.getInt32Ty(), types.getPtrTy()},
                              false);
  llvm::Function* function =
      llvm::Function::Create(signature, llvm::Function::InternalLinkage, "steps", module);
  // A service that runs out of memory throws through compiled code.
  function->setUWTableKind(llvm::UWTableKind::Sync);
  LaneTranslator(plan, lanes, function).run();

  auto* entry =
      llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal("entry", types.getPtrTy()));
  entry->setInitializer(function);
  return entry->getName().str();
}

}  // namespace sosie::engine
