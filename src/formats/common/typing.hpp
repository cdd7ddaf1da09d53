#pragma once

#include <string_view>
#include <vector>

#include "formats/common/syntax.hpp"
#include "model/expr.hpp"

/// The typing rules that all languages share. Each throws `InputError` on a mismatch.
namespace sosie {

/// Converts `value` to the type `wanted`. An int converts to a real, a constituent of one system to
/// `constituent`, `none` to any type of constituent, and an array literal element by element.
/// `role` is the subject of the error message "... must be of type".
Expr convert(Expr value, const TypeRef& wanted, std::string_view role);

void require_number(const Expr& value, std::string_view role);

Expr typed_number(const syntax::Expr& literal, Arithmetic rules);

/// Types a unary, binary or conditional node whose operands are already typed.
Expr typed_operator(const syntax::Expr& written, std::vector<Expr> operands, Arithmetic rules);

bool is_math_function(std::string_view name);
std::vector<std::string> math_function_names();
Expr typed_math_call(std::string_view name, const Span& span, std::vector<Expr> arguments);

/// The type that holds values of both; null if there is none.
TypeRef common_type(const TypeRef& left, const TypeRef& right);

void require_argument_count(std::string_view name, const Span& span, std::size_t given,
                            std::size_t wanted);

}  // namespace sosie
