#pragma once

#include "formats/common/syntax.hpp"
#include "model/expr.hpp"

/// JANI's operators on typed values. All functions throw `InputError`.
namespace sosie::jani {

/// JANI's ints are unbounded, so they get the widest ints that the engine has.
constexpr Arithmetic arithmetic = Arithmetic::loose;

/// Builds a binary operation, with the typing rules that apply to a model's text.
Expr combined(const char* op, Expr left, Expr right);
/// Builds a conditional, with the same typing rules.
Expr choice_of(Expr condition, Expr if_true, Expr if_false);

/// The value of a constant expression. It is empty if the expression is not constant, or if
/// evaluating it fails.
std::optional<Word> known_value(const Expr& value);

/// Like `convert`, but where an int is wanted it also accepts a real that is built from whole
/// numbers without division. Examples are `2.0` and `pow(2, n)`, which converters from PRISM treat
/// as an int.
Expr assignable(Expr value, const TypeRef& wanted, std::string_view role);

/// Whether JANI has an operator of this name with the one member `exp`, other than `¬`.
bool is_function_of_one(const std::string& name);

bool is_builtin(const std::string& name);
Expr builtin_call(const syntax::Expr& call, std::vector<Expr> arguments);

}  // namespace sosie::jani
