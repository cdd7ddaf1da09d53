#include "model/value_text.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie {
namespace {

std::string format_fields(const EntityTable& entity_table, std::span<const Field> fields,
                          std::span<const Word> cells, int digits) {
  std::vector<std::string> parts;
  for (const Field& field : fields) {
    const std::span part = cells.subspan(static_cast<std::size_t>(field.offset));
    parts.push_back(field.name + ": " + format_cells(entity_table, *field.type, part, digits));
  }
  return "(" + join(parts, ", ") + ")";
}

}  // namespace

std::string format_cells(const EntityTable& entity_table, const Type& type,
                         std::span<const Word> cells, int digits) {
  if (type.is(TypeKind::constituent)) {
    return cells[0] < 0 ? "none"
                        : entity_table.constituent_name(static_cast<std::size_t>(cells[0]));
  }
  if (type.is(TypeKind::real) && digits > 0) {
    return fmt::format("{:.{}g}", as_real(cells[0]) + 0.0, digits);
  }
  if (type.is_scalar()) {
    return format_value(type, cells[0]);
  }
  if (type.is(TypeKind::record)) {
    return type.name + format_fields(entity_table, type.fields, cells, digits);
  }
  std::vector<std::string> elements;
  for (Word at = 0; at < (type.is_collection() ? cells[0] : type.length); ++at) {
    const auto offset = static_cast<std::size_t>(type.header_cells() + at * type.element->cells);
    elements.push_back(format_cells(entity_table, *type.element, cells.subspan(offset), digits));
  }
  return "[" + join(elements, ", ") + "]";
}

std::string format_message(const EntityTable& entity_table, std::size_t message,
                           std::span<const Word> content, int digits) {
  const Type& type = *entity_table.model().sos().messages[message].type;
  const std::span fields = std::span(type.fields).first(type.fields.size() - 1);
  return type.name + (fields.empty() ? "" : format_fields(entity_table, fields, content, digits));
}

}  // namespace sosie
