#pragma once

#include <optional>

#include "model/expr.hpp"

/// The names that every UPPAAL model has, unless it declares its own.
namespace sosie::uppaal {

/// The type of a plain `int`, which has 16 bits.
const TypeRef& short_int_type();
/// The built-in type of this name, or null if there is none.
TypeRef builtin_type(std::string_view name);
std::optional<Expr> builtin_constant(std::string_view name, const Span& span);
/// A call of a built-in function, or nothing if there is none of this name. Throws `InputError` if
/// the arguments are wrong.
std::optional<Expr> builtin_call(std::string_view name, const Span& span,
                                 std::vector<Expr> arguments);

/// The warning for a function that UPPAAL's manual defines in two conflicting ways. It is empty for
/// any other function.
std::string_view ambiguity_warning(std::string_view name);

}  // namespace sosie::uppaal
