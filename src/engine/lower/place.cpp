#include "engine/lower/place.hpp"

#include <algorithm>

#include "support/limits.hpp"
#include "support/overloaded.hpp"

namespace sosie::engine {
namespace {

constexpr Cell most_register_cells = 8;

/// The type of the scalar in one cell of a value.
const Type& cell_type(const Type& whole, Cell offset) {
  const Type* type = &whole;
  while (!type->is_scalar() && offset >= type->header_cells()) {
    if (type->is(TypeKind::record)) {
      const Field& field =
          *(std::ranges::upper_bound(type->fields, offset, {}, &Field::offset) - 1);
      offset -= field.offset;
      type = field.type.get();
    } else {
      offset = (offset - type->header_cells()) % type->element->cells;
      type = type->element.get();
    }
  }
  return type->is_scalar() ? *type : *int_type();
}

Value zero_of(Builder& code, const Type& type, Cell offset) {
  return code.constant(cell_type(type, offset).is(TypeKind::real), 0);
}

}  // namespace

Range range_of(const Type& type) {
  switch (type.kind) {
    case TypeKind::boolean:
      return {0, 1};
    case TypeKind::enumeration:
      return {0, static_cast<double>(type.values.size() - 1)};
    case TypeKind::constituent:
      return {0, 2 * limits::state_cells};
    default:
      return type.range;
  }
}

bool Place::fits_registers(const Type& type) {
  return !type.holds_array && !type.holds_collection && type.cells <= most_register_cells;
}

Place Place::fresh(Builder& code, const Type& type) {
  if (!fits_registers(type)) {
    return {type, Address{code.allocate(type.cells)}};
  }
  std::vector<Local> locals;
  locals.reserve(static_cast<std::size_t>(type.cells));
  for (Cell offset = 0; offset < type.cells; ++offset) {
    locals.push_back(code.unset_local(cell_type(type, offset).is(TypeKind::real)));
  }
  return {type, std::move(locals)};
}

Place Place::unused(Builder& code, const Type& type) {
  Place made = fresh(code, type);
  // Memory starts as zeros, and clearing a large value again in each run would be slow.
  if (fits_registers(type)) {
    made.clear(code);
  }
  return made;
}

Place Place::part(const Type& type, Cell offset) const {
  const Overloaded select{[&](const Address& address) -> Where { return address.plus(offset); },
                          [&]<typename Cells>(const Cells& cells) -> Where {
                            return Cells(cells.begin() + offset,
                                         cells.begin() + offset + type.cells);
                          }};
  return {type, std::visit(select, where_)};
}

Value Place::read(Builder& code, Cell offset) const {
  const Type& type = cell_type(*type_, offset);
  const auto at = static_cast<std::size_t>(offset);
  const Overloaded fetch{
      [&](const std::vector<Value>& values) { return values[at]; },
      [&](const std::vector<Local>& locals) { return code.get(locals[at], range_of(type)); },
      [&](const Address& address) {
        return code.load(address.plus(offset), range_of(type), type.is(TypeKind::real));
      }};
  return std::visit(fetch, where_);
}

void Place::write(Builder& code, const Value& value, Cell offset) const {
  if (const auto* address = std::get_if<Address>(&where_)) {
    code.store(address->plus(offset), value);
  } else {
    code.set(std::get<std::vector<Local>>(where_)[static_cast<std::size_t>(offset)], value);
  }
}

void Place::assign(Builder& code, const Place& source) const {
  if (!fits_registers(*type_)) {
    code.copy(in_memory(code), source.in_memory(code), type_->cells);
    return;
  }
  const Place values = source.snapshot(code);
  for (Cell offset = 0; offset < type_->cells; ++offset) {
    write(code, values.read(code, offset), offset);
  }
}

void Place::clear(Builder& code) const {
  if (!fits_registers(*type_)) {
    // What lies beyond a collection's size is never read.
    code.clear(in_memory(code), type_->is_collection() ? type_->header_cells() : type_->cells);
    return;
  }
  for (Cell offset = 0; offset < type_->cells; ++offset) {
    write(code, zero_of(code, *type_, offset), offset);
  }
}

Place Place::snapshot(Builder& code) const {
  if (!fits_registers(*type_)) {
    Place copy = fresh(code, *type_);
    copy.assign(code, *this);
    return copy;
  }
  std::vector<Value> values;
  values.reserve(static_cast<std::size_t>(type_->cells));
  for (Cell offset = 0; offset < type_->cells; ++offset) {
    values.push_back(read(code, offset));
  }
  return {*type_, std::move(values)};
}

Address Place::in_memory(Builder& code) const {
  if (const auto* address = std::get_if<Address>(&where_)) {
    return *address;
  }
  const Address copy{code.allocate(type_->cells)};
  Place(*type_, copy).assign(code, *this);
  return copy;
}

Value Place::equals(Builder& code, const Place& other) const {
  if (type_->is_scalar()) {
    const Value own = read(code);
    return code.compute(Op::equal, own, other.read(code));
  }
  if (type_->is(TypeKind::record)) {
    Value same = code.truth(true);
    for (const Field& field : type_->fields) {
      same = code.both(
          same,
          part(*field.type, field.offset).equals(code, other.part(*field.type, field.offset)));
    }
    return same;
  }
  const Type& element = *type_->element;
  const Local same = code.local(code.truth(true));
  code.for_each_below(code.integer(type_->length), [&](const Value& index, const LoopLabels&) {
    const Place ours(element, code.element(in_memory(code), index, element.cells));
    const Place theirs(element, code.element(other.in_memory(code), index, element.cells));
    code.update(same, Op::both, ours.equals(code, theirs));
  });
  return code.get(same, {0, 1});
}

}  // namespace sosie::engine
