#pragma once

#include "model/model.hpp"

namespace sosie::uppaal {

/// Whether it reads only constants, directly or in functions, and neither draws nor writes.
bool is_constant(const Model& model, const Expr& expression);

/// Evaluates a constant expression to its cells. Throws `InputError` on a fault such as a division
/// by zero.
std::vector<Word> cells_of(const Model& model, const Expr& expression);

/// Throws `InputError` at `span` unless each cell is in the range of its type.
void require_in_range(const Type& type, const Word* cells, const Span& span);

/// The cells of a variable without an initial value. An int starts at 0, or at its lower bound if
/// its range excludes 0.
std::vector<Word> default_cells(const Type& type);

}  // namespace sosie::uppaal
