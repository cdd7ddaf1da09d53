// Lowering of assignments. Each checks that the value fits the declared ranges of its target. In
// timed automata it also tells the race when a cell that some plan has read is changed.

#include <fmt/format.h>

#include <algorithm>

#include "engine/lower/code_generator.hpp"
#include "engine/lower/timed/clock_code_generator.hpp"
#include "engine/runtime/services.hpp"

namespace sosie::engine {
namespace {

/// Whether every value of the first type is one of the second, which has the same structure.
bool always_fits(const Type& given, const Type& wanted) {
  if (&given == &wanted) {
    return true;
  }
  if (wanted.is(TypeKind::array)) {
    return always_fits(*given.element, *wanted.element);
  }
  return given.range.within(wanted.range) &&
         std::ranges::equal(given.fields, wanted.fields, [](const Field& one, const Field& other) {
           return always_fits(*one.type, *other.type);
         });
}

}  // namespace

void CodeGenerator::require_fit(const Place& value, const Type& type, const Span& span) {
  if (type.range.bounded()) {
    const Value number = value.read(code_);
    code_.require(code_.is_within(number, type.range),
                  {span, fmt::format("the value {{0}} is outside the range from {:.0f} to {:.0f}",
                                     type.range.low, type.range.high)},
                  number);
  }
  if (type.is_scalar() || always_fits(value.type(), type)) {
    return;
  }
  for (std::size_t at = 0; at < type.fields.size(); ++at) {
    const Field& given = value.type().fields[at];
    require_fit(value.part(*given.type, given.offset), *type.fields[at].type, span);
  }
  if (type.is(TypeKind::array)) {
    code_.for_each_below(code_.integer(type.length), [&](const Value& index, const LoopLabels&) {
      require_fit(element_at(value, index), *type.element, span);
    });
  }
}

void CodeGenerator::wake(const Address& address, Cell cells, const Value& has_changed) {
  code_.when(has_changed, [&] {
    code_.service(services::touch, {code_.number_of(address), code_.integer(cells)});
  });
}

Value CodeGenerator::clock_assignment(const Address& clock, const Value& value,
                                      const expr::Assign& how, const Span& span) {
  const Value old = how.op ? clocks->value_of(clock) : value;
  const Value stored = how.op ? checked(*how.op, old, value, span) : value;
  clocks->set(clock, stored);
  if (is_awaited && is_awaited(clock.reach(1))) {
    wake(clock, 1, code_.truth(true));
  }
  return how.gives_old_value ? old : stored;
}

void CodeGenerator::write(const Place& target, const Place& value, const Expr& written) {
  const Type& type = target.type();
  const Address* const address = target.address();
  if (address != nullptr && is_awaited && is_awaited(address->reach(type.cells))) {
    const Place fixed = type.is_scalar() ? value.snapshot(code_) : value;
    const Value has_changed =
        type.is_scalar() ? code_.negation(target.equals(code_, fixed)) : code_.truth(true);
    target.assign(code_, fixed);
    wake(*address, type.cells, has_changed);
    return;
  }
  const auto* read = written.as<expr::Read>();
  if (read == nullptr || model_.variables[read->variable].storage != Storage::attribute) {
    target.assign(code_, value);
    return;
  }
  // Only the team's blocks are reset after a run, so an event leaves the others alone.
  const Address in_team{block::in_team, target.in_memory(code_).base};
  code_.when(code_.load_truth(in_team), [&] { target.assign(code_, value); });
}

Place CodeGenerator::assignment(const std::vector<Expr>& operands, const expr::Assign& how,
                                const Span& span) {
  const Place target = place(operands[0]);
  const Type& type = target.type();
  burn_fuel_for_copy(type);
  Place value = place(operands[1]);
  if (type.device == Device::clock) {
    return Place::of(*real_type(),
                     clock_assignment(target.in_memory(code_), value.read(code_), how, span));
  }
  std::optional<Value> old;
  if (type.is_scalar()) {
    Value scalar = value.read(code_);
    if (how.op) {
      old = target.read(code_);
      const bool is_bool = type.is(TypeKind::boolean);
      const Value left = is_bool && scalar.is_real ? code_.compute(Op::to_real, *old) : *old;
      scalar = checked(*how.op, left, scalar, span);
      if (is_bool) {
        scalar = checked(Op::not_equal, scalar, code_.constant(scalar.is_real, 0), span);
      }
    }
    value = Place::of(type, scalar);
  }
  require_fit(value, type, span);
  write(target, value, operands[0]);
  return old && how.gives_old_value ? Place::of(type, *old) : value;
}

}  // namespace sosie::engine
