#include "model/type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

TypeRef share(Type type) {
  return std::make_shared<const Type>(std::move(type));
}

void inherit_from_part(Type& whole, const Type& part, const Span& span) {
  whole.holds_real |= part.holds_real;
  whole.holds_array |= part.holds_array;
  whole.holds_device |= part.holds_device;
  whole.holds_collection |= part.holds_collection;
  whole.depth = std::max(whole.depth, part.depth + 1);
  if (whole.depth > limits::nesting) {
    throw InputError(
        span, fmt::format("types are nested deeper than the limit of {} levels", limits::nesting));
  }
}

void require_fit(const Type& type, double cells, const Span& span) {
  if (cells > static_cast<double>(limits::state_cells)) {
    throw InputError(span, fmt::format("`{}` is too large: it needs {:.3g} cells, and the limit "
                                       "is {}",
                                       type.name, cells, with_commas(limits::state_cells)));
  }
}

std::string container_name(TypeKind kind, const Type& element, std::int64_t length) {
  if (kind != TypeKind::array) {
    return fmt::format("{}<{}, {}>", kind == TypeKind::set ? "set" : "queue", element.name, length);
  }
  // The outermost length is written first: int[2][3] is two arrays of three.
  const Type* innermost = &element;
  while (innermost->is(TypeKind::array)) {
    innermost = innermost->element.get();
  }
  return fmt::format("{}[{}]{}", innermost->name, length,
                     element.name.substr(innermost->name.size()));
}

/// Parses a decimal number such as `0.25`, or a fraction such as `1/4`.
std::optional<double> parse_fraction(const std::string& text) {
  const std::vector<std::string> parts = split(text, '/');
  const std::optional<double> numerator = parse_real(parts.front());
  const double denominator = parts.size() == 1 ? 1 : parse_real(parts.back()).value_or(0);
  if (parts.size() > 2 || !numerator || !std::isfinite(*numerator / denominator)) {
    return std::nullopt;
  }
  return *numerator / denominator;
}

}  // namespace

std::int64_t Type::header_cells() const {
  if (is(TypeKind::queue)) {
    return 2;
  }
  return is(TypeKind::set) ? 1 : 0;
}

const TypeRef& nothing_type() {
  static const TypeRef type = share({.kind = TypeKind::nothing, .name = "nothing", .cells = 0});
  return type;
}

const TypeRef& bool_type() {
  static const TypeRef type = share({.kind = TypeKind::boolean, .name = "bool"});
  return type;
}

const TypeRef& int_type() {
  static const TypeRef type = share({.kind = TypeKind::integer, .name = "int"});
  return type;
}

const TypeRef& real_type() {
  static const TypeRef type = share({.kind = TypeKind::real, .name = "real", .holds_real = true});
  return type;
}

const TypeRef& any_constituent_type() {
  static const TypeRef type = share({.kind = TypeKind::constituent, .name = "constituent"});
  return type;
}

const TypeRef& none_type() {
  static const TypeRef type = share({.kind = TypeKind::constituent, .name = "none"});
  return type;
}

TypeRef bounded_int_type(const Range& range) {
  return share({.kind = TypeKind::integer, .name = "int", .range = range});
}

TypeRef device_type(Device device) {
  constexpr std::array<const char*, 6> names = {
      "", "clock", "chan", "urgent chan", "broadcast chan", "urgent broadcast chan"};
  const std::vector<Field> fields(device == Device::clock ? clock_cell::count : 1,
                                  {"", real_type()});
  Type type = *record_type(names.at(static_cast<std::size_t>(device)), fields, {});
  type.device = device;
  type.holds_device = true;
  return share(std::move(type));
}

TypeRef system_type(std::string name, std::size_t system) {
  return share({.kind = TypeKind::constituent, .name = std::move(name), .system = system});
}

TypeRef enumeration_type(std::string name, std::vector<std::string> values) {
  return share(
      {.kind = TypeKind::enumeration, .name = std::move(name), .values = std::move(values)});
}

TypeRef record_type(std::string name, std::vector<Field> fields, const Span& span) {
  Type record{.kind = TypeKind::record, .name = std::move(name), .cells = 0};
  for (Field& field : fields) {
    field.offset = record.cells;
    record.cells += field.type->cells;
    inherit_from_part(record, *field.type, span);
  }
  record.fields = std::move(fields);
  require_fit(record, static_cast<double>(record.cells), span);
  return share(std::move(record));
}

TypeRef container_type(TypeKind kind, const TypeRef& element, std::int64_t length, const Span& span,
                       const Span& length_text) {
  Type container{.kind = kind,
                 .name = container_name(kind, *element, length),
                 .element = element,
                 .length = length,
                 .length_text = length_text,
                 .holds_array = kind == TypeKind::array,
                 .holds_collection = kind != TypeKind::array};
  inherit_from_part(container, *element, span);
  require_fit(container, static_cast<double>(length) * static_cast<double>(element->cells), span);
  container.cells = container.header_cells() + length * element->cells;
  return share(std::move(container));
}

bool holds_channel(const Type& type) {
  return type.holds_device &&
         (type.device >= Device::channel || (type.element && holds_channel(*type.element)) ||
          std::ranges::any_of(type.fields,
                              [](const Field& field) { return holds_channel(*field.type); }));
}

std::string format_value(const Type& type, Word value) {
  switch (type.kind) {
    case TypeKind::boolean:
      return value != 0 ? "true" : "false";
    case TypeKind::real:
      // NaN and zero are printed without a sign: that of a NaN depends on how it was computed, and
      // `-0` would confuse readers. Adding 0.0 turns -0 into 0.
      return std::isnan(as_real(value)) ? "nan" : fmt::format("{}", as_real(value) + 0.0);
    case TypeKind::enumeration:
      return type.values[static_cast<std::size_t>(value)];
    default:
      return std::to_string(value);
  }
}

std::string format_literal(const Type& type, Word value) {
  const std::string text = format_value(type, value);
  return type.is(TypeKind::real) && text.find_first_of(".e") == text.npos ? text + ".0" : text;
}

std::optional<Word> parse_value(const Type& type, const std::string& text) {
  if (type.is(TypeKind::integer)) {
    return parse_integer(text);
  }
  if (type.is(TypeKind::real)) {
    const std::optional<double> real = parse_fraction(text);
    return real ? std::optional(to_word(*real)) : std::nullopt;
  }
  static const std::vector<std::string> truth_values = {"false", "true"};
  const std::vector<std::string>& values = type.is(TypeKind::boolean) ? truth_values : type.values;
  const auto found = std::ranges::find(
      values, text.starts_with(type.name + ".") ? text.substr(type.name.size() + 1) : text);
  return found == values.end() ? std::nullopt : std::optional<Word>(found - values.begin());
}

}  // namespace sosie
