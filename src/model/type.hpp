#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/operation.hpp"
#include "support/range.hpp"
#include "support/source.hpp"

namespace sosie {

enum class TypeKind : std::uint8_t {
  nothing,
  boolean,
  integer,
  real,
  enumeration,
  constituent,
  record,
  array,
  set,
  queue,
};

/// Marks a record type as a clock or a channel. A model can neither read the fields of such a
/// record nor copy it.
enum class Device : std::uint8_t {
  none,
  clock,
  channel,
  urgent_channel,
  broadcast,
  urgent_broadcast
};

/// The offsets of a clock's cells. The clock had `value` at the time `since`, and has advanced at
/// `rate` from then on. `wanted_rate` receives the rate that the current invariants set.
namespace clock_cell {
constexpr std::int64_t value = 0;
constexpr std::int64_t since = 1;
constexpr std::int64_t rate = 2;
constexpr std::int64_t wanted_rate = 3;
/// Non-zero while a differential equation drives the clock, so that it is not linear in time.
constexpr std::int64_t is_nonlinear = 4;
/// A bound on the rounding error of the value, given the rates that the clock has had since it was
/// set.
constexpr std::int64_t error = 5;
constexpr std::int64_t count = 6;
}  // namespace clock_cell

struct Type;
using TypeRef = std::shared_ptr<const Type>;

struct Field {
  std::string name;
  TypeRef type;
  std::int64_t offset = 0;  ///< in cells
};

/// The type of a value, which takes `cells` words of memory. The default value of every type has
/// all cells at zero.
struct Type {
  TypeKind kind = TypeKind::nothing;
  std::string name;
  std::int64_t cells = 1;
  std::vector<std::string> values = {};    ///< the names of an enumeration's values
  std::vector<Field> fields = {};          ///< the fields of a record
  TypeRef element = nullptr;               ///< the element type of an array, set or queue
  std::int64_t length = 0;                 ///< an array's length, or a set's or queue's capacity
  Span length_text = {};                   ///< where an array's length is written, if it is
  std::optional<std::size_t> system = {};  ///< a constituent's system; empty for any system
  bool holds_real = false;
  bool holds_array = false;
  bool holds_collection = false;
  int depth = 0;
  /// The bounds of an int. A value outside them cannot be stored.
  Range range = {};
  std::int64_t first_index = 0;  ///< the lowest index of an array
  Device device = Device::none;
  bool holds_device = false;

  [[nodiscard]] bool is(TypeKind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is_number() const { return is(TypeKind::integer) || is(TypeKind::real); }
  [[nodiscard]] bool is_scalar() const { return !is(TypeKind::nothing) && kind < TypeKind::record; }
  [[nodiscard]] bool is_collection() const { return is(TypeKind::set) || is(TypeKind::queue); }
  /// The number of cells before the first element. A set stores its size there, and a queue its
  /// size and the position of its front.
  [[nodiscard]] std::int64_t header_cells() const;
};

const TypeRef& nothing_type();
const TypeRef& bool_type();
const TypeRef& int_type();
const TypeRef& real_type();
const TypeRef& any_constituent_type();
/// The type of `none`, which converts to every type of constituent.
const TypeRef& none_type();
TypeRef bounded_int_type(const Range& range);
/// The type of a clock or a channel. A channel has one cell, whose address identifies it.
TypeRef device_type(Device device);
TypeRef system_type(std::string name, std::size_t system);
TypeRef enumeration_type(std::string name, std::vector<std::string> values);

/// Throws `InputError` at `span` if the type is too large or too deeply nested.
TypeRef record_type(std::string name, std::vector<Field> fields, const Span& span);
/// The type of an array, set or queue. Throws `InputError` as `record_type` does.
TypeRef container_type(TypeKind kind, const TypeRef& element, std::int64_t length, const Span& span,
                       const Span& length_text = {});

/// Comparing names is enough, because names are unique in a model and a container's name spells out
/// its structure.
inline bool same_type(const Type& left, const Type& right) {
  return left.name == right.name;
}

bool holds_channel(const Type& type);

/// A scalar as a model would write it.
std::string format_value(const Type& type, Word value);

/// Like `format_value`, but a real always has a point or an exponent, so that it is read back as a
/// real.
std::string format_literal(const Type& type, Word value);

/// Parses a bool, int, real or enumeration value from the command line. The result is empty if
/// `text` is not a value of the type.
std::optional<Word> parse_value(const Type& type, const std::string& text);

}  // namespace sosie
