#pragma once

#include <span>

#include "formats/common/syntax.hpp"
#include "model/expr.hpp"

/// UPPAAL's typing rules: bools serve as ints and the reverse, ints and clocks as doubles. Each
/// function throws `InputError` on a mismatch, and works out what is made of literals.
namespace sosie::uppaal {

/// As UPPAAL writes it.
std::string title_of(const Type& type);

/// An int or a double.
Expr as_number(Expr value);
Expr as_double(Expr value);
Expr as_truth(Expr value);
/// `role` completes "... must be".
Expr as_type(Expr value, const TypeRef& wanted, std::string_view role);

/// It must be a place that a reference of this type can stand for.
void require_referable(const Expr& value, const Type& wanted);

/// The domain of all values of an int with a range.
Expr interval_of(const Type& type, const Span& span);

/// On operands that have the right type.
Expr operation(Op op, const Span& span, std::vector<Expr> operands);
Expr binary_operation(std::string_view symbol, const Span& span, Expr left, Expr right);
Expr choice(const Span& span, Expr condition, Expr if_true, Expr if_false);
/// Of at least one term. The tree is balanced.
Expr joined(std::string_view symbol, const Span& span, std::span<Expr> terms);
/// `symbol` is `=`, `+=` or the like.
Expr assignment(std::string_view symbol, const Span& span, Expr target, Expr value);

}  // namespace sosie::uppaal
