#pragma once

#include "model/model.hpp"

namespace sosie::uppaal {

/// Whether it reads only constants, directly or in functions, and neither draws nor writes.
bool is_constant(const Model& model, const Expr& expression);

/// The cells of a constant. Throws `InputError` on a fault.
std::vector<Word> cells_of(const Model& model, const Expr& expression);

/// Throws `InputError` at `span` unless each cell is in the range of its type.
void require_in_range(const Type& type, const Word* cells, const Span& span);

/// What a variable holds if it is given nothing: 0, or the least of a range without 0.
std::vector<Word> default_cells(const Type& type);

}  // namespace sosie::uppaal
