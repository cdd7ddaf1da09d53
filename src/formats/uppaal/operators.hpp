#pragma once

#include <span>

#include "formats/common/syntax.hpp"
#include "model/expr.hpp"

/// UPPAAL's typing rules. Bools and ints convert to each other, and ints and clocks convert to
/// doubles. The functions throw `InputError` on a mismatch, and fold operations on literals.
namespace sosie::uppaal {

/// The name of a type in UPPAAL's terms, such as `double` for a real.
std::string title_of(const Type& type);

/// Converts a bool to an int and a clock to a double, and leaves a number as it is.
Expr as_number(Expr value);
Expr as_double(Expr value);
Expr as_truth(Expr value);
/// Converts `value` to the type `wanted`. `role` is the subject of the error message "... must be
/// of type".
Expr as_type(Expr value, const TypeRef& wanted, std::string_view role);

/// Checks that `value` is a place that can be passed to a reference parameter of this type.
void require_referable(const Expr& value, const Type& wanted);

/// The domain of all values of an int with a range.
Expr interval_of(const Type& type, const Span& span);

/// Builds an operation whose operands have already been converted to the right type.
Expr operation(Op op, const Span& span, std::vector<Expr> operands);
Expr binary_operation(std::string_view symbol, const Span& span, Expr left, Expr right);
Expr choice(const Span& span, Expr condition, Expr if_true, Expr if_false);
/// Joins one or more terms with an operator, as a balanced tree.
Expr joined(std::string_view symbol, const Span& span, std::span<Expr> terms);
/// `symbol` is `=`, `+=` or the like.
Expr assignment(std::string_view symbol, const Span& span, Expr target, Expr value);

}  // namespace sosie::uppaal
