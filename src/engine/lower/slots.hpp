#pragma once

#include "model/entity_table.hpp"

namespace sosie::engine {

/// One number, truth value or name that a program reports in each state.
struct Slot {
  /// The name is as a goal would write it: `rescued`, `land.dead`, `robot[3].load[0]`.
  std::string name;
  TypeRef type;
  VariableId variable = 0;
  std::int64_t offset = 0;  ///< within the variable, in cells
  /// If the variable is a constituent's, this is its number in the entity table.
  std::optional<std::size_t> owner = {};
  /// The names of the arrays and the group that it lies in, each with its length.
  std::vector<std::pair<std::string, std::int64_t>> lists = {};
};

/// Lists all slots that the goals and the values may read. A program need report no others, so its
/// slice need not compute them. Throws `InputError` if there are too many.
std::vector<Slot> slots_read_by(const EntityTable& entity_table, const std::vector<Property>& goals,
                                const std::vector<Expr>& values = {});

}  // namespace sosie::engine
