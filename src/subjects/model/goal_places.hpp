#pragma once

#include <optional>
#include <string>

#include "model/entity_table.hpp"

/// The parts of a goal that have a name, and that can be read in any state without a fault.
namespace sosie::subjects {

/// A variable with the fields and constant indices that follow it.
struct NamedPart {
  const Expr* place = nullptr;
  std::string name;
  bool is_whole_place = true;  ///< false if an index that may vary follows
};

/// The longest such part of a place like `grid[2][i].load`. Its name leaves out any owner.
NamedPart named_part_of(const Expr& place, const Model& model);

/// What precedes the name of the variable that is read, such as `truck[3].`, unless that may vary.
std::optional<std::string> owner_name(const Expr& read, const EntityTable& table);

/// The same place in another constituent.
Expr with_owner(Expr place, std::size_t group, std::size_t index);

/// Whether the value is a count or a sum that can be computed in any state.
bool is_plain_total(const Expr& value, const Model& model);

}  // namespace sosie::subjects
