// Code generation with constant folding, interval analysis and value numbering. Each value carries
// a range that holds all its possible results, so a check that cannot fail is dropped. What has
// been computed or loaded already is used again. All this happens before either executor sees the
// program, so it cannot make them differ.

#include "engine/program/builder.hpp"

#include <algorithm>
#include <utility>

#include "engine/program/ranges.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::engine {

CellRange Address::reach(Cell cells) const {
  const Range range = base.range.bounded() ? base.range : Range{0, 2 * limits::state_cells};
  return {offset + static_cast<Cell>(range.low), offset + static_cast<Cell>(range.high) + cells};
}

Builder::Attribution::Attribution(Builder& code, std::uint32_t origin)
    : code_(code), outer_(std::exchange(code.origin_, origin)) {}

Builder::Attribution::Attribution(Builder& code, const Origin& statement)
    : Attribution(code, static_cast<std::uint32_t>(code.program_.origins.size())) {
  if (code.origin_ != no_origin) {
    code.program_.origins.push_back(statement);
    code.emit({.opcode = Opcode::arrive});
  }
}

Builder::Builder(Program& program) : program_(program) {
  integer(0);
  add_register({RegisterInfo::Role::argument});
}

std::size_t Builder::complete() {
  finish();
  for (Instruction& instruction : routine_.code) {
    if (is_jump(instruction.opcode)) {
      instruction.number =
          static_cast<std::int64_t>(label_positions_[static_cast<std::size_t>(instruction.number)]);
    }
  }
  for (Choice& choice : routine_.choices) {
    for (std::size_t& target : choice.targets) {
      target = label_positions_[target];
    }
  }
  program_.routines.push_back(std::move(routine_));
  return program_.routines.size() - 1;
}

Cell Builder::allocate(Cell count) {
  // Twice the limit of one value leaves room for copies of it.
  if (count > 2 * limits::state_cells - program_.cells) {
    throw InputError(place_, "the model's state is too large: the limit is " +
                                 with_commas(2 * limits::state_cells) + " cells in all");
  }
  program_.cells += count;
  return program_.cells - count;
}

Register Builder::add_register(RegisterInfo info) {
  routine_.registers.push_back(info);
  return static_cast<Register>(routine_.registers.size() - 1);
}

void Builder::note_copy(const Value& value) const {
  if (on_copy) {
    on_copy(value);
  }
}

void Builder::count_instruction() {
  if (++program_.instructions > limits::instructions) {
    throw InputError(place_,
                     "with its functions expanded, the model has more instructions than "
                     "the limit of " +
                         with_commas(limits::instructions));
  }
}

void Builder::emit(const Instruction& instruction) {
  count_instruction();
  routine_.code.emplace_back(instruction).origin = origin_;
  values_.note(instruction);
}

// A tracer and the listeners must see each value where it is computed.
std::optional<Value> Builder::reused(const Instruction& instruction, bool is_real,
                                     const Range& range) const {
  if (on_copy || on_read || is_traced()) {
    return std::nullopt;
  }
  const std::optional<Register> holder = values_.find(instruction);
  if (!holder || routine_.registers[*holder].is_real != is_real) {
    return std::nullopt;
  }
  return Value{*holder, is_real, range.bounded() ? range : Range{}, std::nullopt};
}

Value Builder::emit_value(Instruction instruction, bool is_real, const Range& range) {
  if (const std::optional<Value> earlier = reused(instruction, is_real, range)) {
    return *earlier;
  }
  instruction.target = add_register({RegisterInfo::Role::temporary, is_real});
  emit(instruction);
  return {instruction.target, is_real, range.bounded() ? range : Range{}, std::nullopt};
}

std::uint32_t Builder::add_site(FaultSite site) {
  program_.sites.push_back(std::move(site));
  return static_cast<std::uint32_t>(program_.sites.size() - 1);
}

Value Builder::constant(bool is_real, Word bits) {
  const auto [entry, is_new] = constants_.try_emplace({is_real, bits});
  if (is_new) {
    entry->second = add_register({RegisterInfo::Role::constant, is_real, bits});
  }
  const Range range = is_real ? Range{as_real(bits), as_real(bits)} : range_of_int(bits);
  return {entry->second, is_real, range.bounded() ? range : Range{}, bits};
}

Value Builder::integer(Word value) {
  return constant(false, value);
}
Value Builder::real(double value) {
  return constant(true, to_word(value));
}

std::optional<Value> Builder::simplified(Op op, const Value& left, const Value& right,
                                         const Span& span) {
  const Word one = left.is_real ? to_word(1) : 1;
  const bool has_unit_one = op == Op::multiply || op == Op::both;
  // Adding 0 turns -0 into 0, and a result must not depend on what is known.
  const bool may_be_zeros = left.is_real && left.range.contains(0) && right.range.contains(0);
  const bool has_unit_zero = (op == Op::add && !may_be_zeros) || op == Op::either;
  if ((has_unit_one && left.is(one)) || (has_unit_zero && left.is(0))) {
    return right;
  }
  if ((has_unit_one && right.is(one)) || ((has_unit_zero || op == Op::subtract) && right.is(0))) {
    return left;
  }
  if (op == Op::both && (left.is(0) || right.is(0))) {
    return truth(false);
  }
  if (op == Op::either && (left.is(1) || right.is(1))) {
    return truth(true);
  }
  if (op == Op::power && right.is(left.is_real ? to_word(2) : 2)) {
    return compute(Op::multiply, left, left, span);
  }
  return std::nullopt;
}

Value Builder::compute(Op op, const Value& left, const Value& right, const Span& span) {
  const bool on_reals = left.is_real;
  const bool is_real = yields_real(op, on_reals);
  Word result = 0;
  if (left.known && right.known && apply(op, on_reals, *left.known, *right.known, result)) {
    return constant(is_real, result);
  }
  if (const std::optional<Value> simpler = simplified(op, left, right, span)) {
    return *simpler;
  }
  const Range range = result_range(op, on_reals, left.range, right.range);
  Instruction instruction{
      .opcode = Opcode::compute, .op = op, .on_reals = on_reals, .a = left.reg, .b = right.reg};
  if (can_fail(op, on_reals, left.range, right.range)) {
    instruction.site =
        add_site({span, "", on_reals ? FaultSite::Shown::real : FaultSite::Shown::integer, op});
  } else if (op == Op::fit_int32 || op == Op::fit_finite) {
    return left;
  } else if (!is_real && range.low == range.high) {
    return integer(static_cast<Word>(range.low));
  }
  return emit_value(instruction, is_real, range);
}

Value Builder::select(const Value& condition, const Value& if_true, const Value& if_false) {
  if (condition.known || if_true.reg == if_false.reg) {
    return condition.is(0) ? if_false : if_true;
  }
  note_copy(if_true);
  note_copy(if_false);
  const Range range = if_true.range.joined(if_false.range);
  if (!if_true.is_real && range.within({0, 1}) && (if_false.is(0) || if_true.is(1))) {
    return if_false.is(0) ? both(condition, if_true) : either(condition, if_false);
  }
  return emit_value(
      {.opcode = Opcode::select, .a = condition.reg, .b = if_true.reg, .c = if_false.reg},
      if_true.is_real, range);
}

Value Builder::is_within(const Value& value, const Range& range) {
  const auto end = [&](double number) {
    return value.is_real ? real(number) : integer(static_cast<Word>(number));
  };
  const Value above = compute(Op::greater_equal, value, end(range.low));
  return both(above, compute(Op::less_equal, value, end(range.high)));
}

Local Builder::unset_local(bool is_real) {
  return {add_register({RegisterInfo::Role::local, is_real}), is_real};
}

Local Builder::local(const Value& initial) {
  const Local made = unset_local(initial.is_real);
  set(made, initial);
  return made;
}

std::vector<Local> Builder::locals() const {
  std::vector<Local> found;
  for (Register reg = 0; reg < routine_.registers.size(); ++reg) {
    if (routine_.registers[reg].role == RegisterInfo::Role::local) {
      found.push_back({reg, routine_.registers[reg].is_real});
    }
  }
  return found;
}

Value Builder::get(const Local& local, const Range& range) {
  return emit_value({.opcode = Opcode::move, .a = local.reg}, local.is_real, range);
}

void Builder::set(const Local& local, const Value& value) {
  note_copy(value);
  emit({.opcode = Opcode::move, .target = local.reg, .a = value.reg});
}

void Builder::update(const Local& local, Op op, const Value& operand, const Span& span) {
  set(local, compute(op, get(local), operand, span));
}

Value Builder::load(const Address& address, const Range& range, bool is_real) {
  if (on_read) {
    on_read(address.reach(1));
  }
  return emit_value({.opcode = Opcode::load, .a = address.base.reg, .number = address.offset},
                    is_real, range);
}

void Builder::store(const Address& address, const Value& value) {
  note_copy(value);
  emit({.opcode = Opcode::store, .a = address.base.reg, .b = value.reg, .number = address.offset});
}

void Builder::copy(const Address& to, const Address& from, Cell count) {
  if (on_read) {
    on_read(from.reach(count));
  }
  const Register target = number_of(to).reg;
  emit({.opcode = Opcode::copy, .a = target, .b = number_of(from).reg, .number = count});
}

void Builder::clear(const Address& address, Cell count) {
  emit({.opcode = Opcode::clear, .a = number_of(address).reg, .number = count});
}

Value Builder::number_of(const Address& address) {
  Value base = address.base;
  if (!base.range.bounded()) {
    base.range = {0, 2 * limits::state_cells};
  }
  return compute(Op::add, base, integer(address.offset));
}

Address Builder::element(const Address& first, const Value& index, Cell element_cells) {
  Value checked = index;
  if (!index.range.within({0, limits::state_cells})) {
    // An earlier check has either proved the index to be in range or ended the run.
    checked = index.known ? integer(0) : Value{index.reg, false, {0, limits::state_cells}, {}};
  }
  const Value distance = compute(Op::multiply, checked, integer(element_cells));
  if (distance.known) {
    return first.plus(*distance.known);
  }
  return {first.offset, compute(Op::add, number_of({0, first.base}), distance)};
}

void Builder::require(const Value& condition, FaultSite site, const Value& first,
                      const Value& second) {
  if (!condition.is(1)) {
    emit({.opcode = Opcode::require,
          .a = condition.reg,
          .b = first.reg,
          .c = second.reg,
          .site = add_site(std::move(site))});
  }
}

void Builder::finish(Status status) {
  emit({.opcode = Opcode::finish, .number = static_cast<std::int64_t>(status)});
}

void Builder::call(std::size_t routine, const Value& argument) {
  emit({.opcode = Opcode::call, .a = argument.reg, .number = static_cast<std::int64_t>(routine)});
}

Value Builder::service(Service function, const std::array<Value, 4>& arguments) {
  std::vector<Service>& services = program_.services;
  const std::int64_t number = std::ranges::find(services, function) - services.begin();
  if (number == std::ssize(services)) {
    services.push_back(function);
  }
  return emit_value({.opcode = Opcode::service,
                     .a = arguments[0].reg,
                     .b = arguments[1].reg,
                     .c = arguments[2].reg,
                     .d = arguments[3].reg,
                     .number = number},
                    false, {});
}

Value Builder::ask(Service function, const std::array<Value, 4>& arguments) {
  Value answer = service(function, arguments);
  answer.range = {0, 1};
  return answer;
}

Value Builder::draw(Opcode opcode, const Address& stream, const Value& count) {
  const bool is_real = opcode != Opcode::draw_below;
  const Range below{0, std::max(0.0, count.range.high - 1)};
  const Range reals = opcode == Opcode::draw_unit ? Range{0, 1} : Range{};
  return emit_value(
      {.opcode = opcode, .a = stream.base.reg, .b = count.reg, .number = stream.offset}, is_real,
      is_real ? reals : below);
}

}  // namespace sosie::engine
