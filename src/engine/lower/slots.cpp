// Finding the scalars that goals may read of a user's program. An expression that names a part of a
// variable stands for all parts that it may select: one for a literal index, and every element for
// any other. The result may so hold too much, but never too little.

#include "engine/lower/slots.hpp"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t most_slots = 200'000;

/// Until it is a scalar, a slot stands for all that lies within it.
using Parts = std::vector<Slot>;

Slot field_of(Slot record, std::size_t position) {
  const Field field = record.type->fields[position];
  record.name += "." + field.name;
  record.offset += field.offset;
  record.type = field.type;
  return record;
}

Slot element_of(Slot array, std::int64_t index) {
  array.lists.emplace_back(array.name, array.type->length);
  array.name += fmt::format("[{}]", index);
  array.type = TypeRef(array.type->element);
  array.offset += index * array.type->cells;
  return array;
}

std::optional<Word> known_value(const Expr& index) {
  const auto* literal = index.as<expr::Literal>();
  return literal != nullptr ? std::optional(literal->value) : std::nullopt;
}

class SlotFinder {
 public:
  explicit SlotFinder(const EntityTable& entity_table)
      : entity_table_(entity_table), model_(entity_table.model()) {}

  void add(const Expr& value) {
    for (const Slot& part : parts_named_by(value)) {
      add_scalars(part, value.span);
    }
  }

  std::vector<Slot> take() {
    std::vector<Slot> slots;
    slots.reserve(found_.size());
    for (auto& entry : found_) {
      slots.push_back(std::move(entry.second));
    }
    return slots;
  }

 private:
  static void require_room(std::size_t slots, const Span& span) {
    if (slots > most_slots) {
      throw InputError(span,
                       fmt::format("this needs more values in each state than the limit of {}",
                                   with_commas(most_slots)),
                       "let the program compute a sum or a count, and report that");
    }
  }

  void add_scalars(const Slot& part, const Span& span) {
    for (std::size_t field = 0; field < part.type->fields.size(); ++field) {
      add_scalars(field_of(part, field), span);
    }
    for (std::int64_t index = 0; index < part.type->length; ++index) {
      add_scalars(element_of(part, index), span);
    }
    if (part.type->is_scalar()) {
      found_.try_emplace({part.variable, part.owner, part.offset}, part);
      require_room(found_.size(), span);
    }
  }

  /// Gives the parts that it may stand for, if it is a variable or a part of one. All else that it
  /// reads is added.
  Parts parts_named_by(const Expr& value) {
    if (const auto* field = value.as<expr::FieldOf>()) {
      Parts parts = parts_named_by(value.operands[0]);
      for (Slot& part : parts) {
        part = field_of(std::move(part), field->field);
      }
      return parts;
    }
    if (value.as<expr::ElementOf>() != nullptr) {
      return elements_named_by(value);
    }
    for (const Expr& operand : value.operands) {
      add(operand);
    }
    const auto* read = value.as<expr::Read>();
    return read != nullptr ? variables_named_by(value, read->variable) : Parts{};
  }

  Parts elements_named_by(const Expr& value) {
    add(value.operands[1]);
    const std::optional<Word> known = known_value(value.operands[1]);
    Parts elements;
    for (const Slot& array : parts_named_by(value.operands[0])) {
      const Word end = known ? *known + 1 : array.type->length;
      for (Word index = known.value_or(0); index < end; ++index) {
        elements.push_back(element_of(array, index));
        require_room(elements.size(), value.span);
      }
    }
    return elements;
  }

  [[nodiscard]] Parts variables_named_by(const Expr& read, VariableId id) const {
    const Variable& variable = model_.variables[id];
    if (variable.storage == Storage::shared) {
      return {{variable.name, variable.type, id}};
    }
    if (variable.storage != Storage::state) {
      return {};
    }
    // Each group of a program model has a system of its own, with its number.
    const Expr& who = read.operands.front();
    Selection selection{who.type->system.value(), std::nullopt};
    if (who.as<expr::Instance>() != nullptr) {
      selection.index = known_value(who.operands.front());
    }
    const Group& group = model_.groups()[selection.group];
    Parts parts;
    for (const std::size_t owner : entity_table_.selected(selection)) {
      parts.push_back({entity_table_.constituent_name(owner) + "." + variable.name,
                       variable.type,
                       id,
                       0,
                       owner,
                       {{group.name, group.size}}});
    }
    return parts;
  }

  const EntityTable& entity_table_;
  const Model& model_;
  std::map<std::tuple<VariableId, std::optional<std::size_t>, std::int64_t>, Slot> found_;
};

}  // namespace

std::vector<Slot> slots_read_by(const EntityTable& entity_table, const std::vector<Property>& goals,
                                const std::vector<Expr>& values) {
  SlotFinder finder(entity_table);
  for (const Property& goal : goals) {
    for (const Expr* value : expressions_of(goal)) {
      finder.add(*value);
    }
  }
  for (const Expr& value : values) {
    finder.add(value);
  }
  return finder.take();
}

}  // namespace sosie::engine
