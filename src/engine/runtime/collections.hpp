#pragma once

#include "engine/program/program.hpp"

/// Sets in memory: the size, then the elements in ascending order, cell by cell. Keeping them
/// sorted makes every loop over a set, and so every tie, independent of the order of insertion.
namespace sosie::engine::sets {

bool contains(const Word* set, const Word* element, Cell width);
/// Returns false if the set is full.
bool insert(Word* set, const Word* element, Cell width, Word capacity);
void remove(Word* set, const Word* element, Cell width);

/// These take the place of the element, in cells from the start of the set.
void insert_at(Word* set, Cell offset, const Word* element, Cell width);
void remove_at(Word* set, Cell offset, Cell width);

}  // namespace sosie::engine::sets
