// Branches, loops and weighted choices, with if-conversion: a short branch without effects or
// faults becomes a selection. The `Builder` knows the paths through these constructs, and so which
// values outlive them. Anything may jump to a label that its user places, so no value is shared
// across one.

#include <algorithm>
#include <span>

#include "engine/program/builder.hpp"

namespace sosie::engine {
namespace {

/// A mispredicted branch costs about as much as this many instructions.
constexpr std::size_t most_speculated = 24;

Instruction jump_to(Opcode opcode, Label label, Register condition = zero_register) {
  return {.opcode = opcode, .a = condition, .number = static_cast<std::int64_t>(label.number)};
}

}  // namespace

Label Builder::label() {
  // Labels count too, because nested calls that expand to nothing but labels can still be too many.
  count_instruction();
  label_positions_.push_back(0);
  return {label_positions_.size() - 1};
}

void Builder::place(Label label) {
  place_after(0, label);
}

void Builder::place_after(ValueTable::Mark fork, Label label) {
  label_positions_[label.number] = routine_.code.size();
  values_.forget_since(fork);
}

void Builder::jump(Label label) {
  emit(jump_to(Opcode::jump, label));
}

void Builder::jump_if(const Value& condition, Label label) {
  if (!condition.is(0)) {
    emit(jump_to(Opcode::jump_if, label, condition.reg));
  }
}

void Builder::jump_unless(const Value& condition, Label label) {
  if (!condition.is(1)) {
    emit(jump_to(Opcode::jump_unless, label, condition.reg));
  }
}

void Builder::jump_unless_handing_over(Label label) {
  emit(jump_to(Opcode::jump_unless_handing_over, label));
}

void Builder::when(const Value& condition, const Emit& body) {
  if (condition.is(0)) {
    return;
  }
  const Label end = label();
  const ValueTable::Mark fork = values_.mark();
  jump_unless(condition, end);
  body();
  place_after(fork, end);
}

bool Builder::is_harmless_since(std::size_t first) const {
  const std::span code = std::span(routine_.code).subspan(first);
  return code.size() <= most_speculated &&
         std::ranges::all_of(code, [&](const Instruction& instruction) {
           switch (instruction.opcode) {
             case Opcode::compute:
               return instruction.site == no_site && instruction.op != Op::power &&
                      instruction.op < Op::exp;
             case Opcode::move:
               return routine_.registers[instruction.target].role == RegisterInfo::Role::temporary;
             case Opcode::select:
             case Opcode::load:
               return true;
             default:
               return false;
           }
         });
}

Value Builder::conditional(const Value& condition, const EmitValue& if_true,
                           const EmitValue& if_false) {
  if (condition.known) {
    return condition.is(0) ? if_false() : if_true();
  }
  const Label otherwise = label();
  const std::size_t branch = routine_.code.size();
  const std::size_t labels = label_positions_.size();
  const ValueTable::Mark fork = values_.mark();
  jump_unless(condition, otherwise);
  const Value first = if_true();
  if (labels == label_positions_.size() && is_harmless_since(branch + 1)) {
    // The first side is computed in any case, so the branch moves to before the second.
    routine_.code.erase(routine_.code.begin() + static_cast<std::ptrdiff_t>(branch));
    const std::size_t second_branch = routine_.code.size();
    const ValueTable::Mark second_fork = values_.mark();
    jump_if(condition, otherwise);
    const Value second = if_false();
    if (labels == label_positions_.size() && is_harmless_since(second_branch + 1)) {
      routine_.code.erase(routine_.code.begin() + static_cast<std::ptrdiff_t>(second_branch));
      label_positions_.pop_back();
      return select(condition, first, second);
    }
    return merge(second_fork, second, otherwise, [&] { return first; });
  }
  return merge(fork, first, otherwise, if_false);
}

Value Builder::merge(ValueTable::Mark fork, const Value& taken, Label otherwise,
                     const EmitValue& other_side) {
  const Label end = label();
  const Local result = local(taken);
  jump(end);
  place_after(fork, otherwise);
  const Value other = other_side();
  set(result, other);
  place_after(fork, end);
  return get(result, taken.range.joined(other.range));
}

void Builder::for_each_below(const Value& count,
                             const std::function<void(const Value&, const LoopLabels&)>& body) {
  const Label head = label();
  const LoopLabels labels{label(), label()};
  const Local counter = local(integer(0));
  const ValueTable::Mark start = values_.mark();
  place_after(start, head);
  values_.enter_loop();
  // No loop runs long enough to count this far.
  constexpr double most = 0x1p51;
  Value index = get(counter, {0, most});
  jump_unless(compute(Op::less, index, count), labels.exit);
  index.range.high = std::clamp(count.range.high - 1, 0.0, most);
  body(index, labels);
  place_after(start, labels.next);
  set(counter, compute(Op::add, index, integer(1)));
  jump(head);
  place_after(start, labels.exit);
}

void Builder::dispatch(const Value& value, std::size_t first, std::size_t end,
                       const std::function<void(std::size_t)>& body) {
  if (end - first <= 1) {
    if (first < end) {
      body(first);
    }
    return;
  }
  const std::size_t middle = (first + end) / 2;
  const Label upper = label();
  const Label done = label();
  jump_unless(compute(Op::less, value, integer(static_cast<Word>(middle))), upper);
  const ValueTable::Mark fork = values_.mark();
  dispatch(value, first, middle, body);
  jump(done);
  place_after(fork, upper);
  dispatch(value, middle, end, body);
  place_after(fork, done);
}

Value Builder::sum_of_weights(const Value& one, const Value& other) {
  if (one.is(0) || other.is(0)) {
    return one.is(0) ? other : one;
  }
  return compute(Op::add, one, other);
}

void Builder::add_weight(Weights& weights, const Value& weight) {
  weights.total = sum_of_weights(weights.total, weight);
  weights.each.push_back(weight);
  weights.running_sums.push_back(weights.total);
}

void Builder::pick(const Weights& weights, const Address& stream,
                   const std::function<void(std::size_t)>& body) {
  std::vector<std::size_t> possible;
  for (std::size_t at = 0; at < weights.each.size(); ++at) {
    if (!weights.each[at].is(0)) {
      possible.push_back(at);
    }
  }
  if (possible.size() == 1 && weights.each.size() > 1) {
    // A run must not depend on which weights are known to be 0, so a forced choice uses up the one
    // draw that an open one would.
    when(weights.total.is_real ? truth(true) : compute(Op::not_equal, weights.total, integer(1)),
         [&] { draw(Opcode::draw_unit, stream); });
  }
  if (possible.size() <= 1) {
    std::ranges::for_each(possible, body);
    return;
  }
  Choice choice;
  for (const std::size_t at : possible) {
    choice.running_sums.push_back(weights.running_sums[at].reg);
    choice.targets.push_back(label().number);
  }
  emit({.opcode = Opcode::pick,
        .on_reals = weights.total.is_real,
        .a = number_of(stream).reg,
        .number = std::ssize(routine_.choices)});
  routine_.choices.push_back(choice);
  const Label end = label();
  const ValueTable::Mark fork = values_.mark();
  for (std::size_t at = 0; at < possible.size(); ++at) {
    place_after(fork, {choice.targets[at]});
    body(possible[at]);
    jump(end);
  }
  place_after(fork, end);
}

}  // namespace sosie::engine
