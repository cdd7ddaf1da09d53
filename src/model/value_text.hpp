#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/entity_table.hpp"

/// Values of any type, apart from the memory of a run. Their cells are as in a run, except that a
/// constituent is its number in the entity table or -1 for none, a queue begins with its oldest
/// element, and the unused cells of a set or queue are 0.
namespace sosie {

/// A value as a model would write it, such as `Cell(x: 1, y: 2)`, `[1, 2]` or `robot[3]`. Reals
/// have at most so many digits; 0 keeps them all.
std::string format_cells(const EntityTable& entity_table, const Type& type,
                         std::span<const Word> cells, int digits = 0);

/// A message without its sender, such as `Order(target: 3)` or `Ping`.
std::string format_message(const EntityTable& entity_table, std::size_t message,
                           std::span<const Word> content, int digits = 0);

}  // namespace sosie
