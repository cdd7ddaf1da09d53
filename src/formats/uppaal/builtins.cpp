// UPPAAL's built-in types, constants, mathematical functions and random distributions, expressed
// with the operations of the model.

#include "formats/uppaal/builtins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <map>
#include <numbers>

#include "formats/common/typing.hpp"
#include "formats/uppaal/operators.hpp"
#include "support/error.hpp"

namespace sosie::uppaal {
namespace {

using expr::Distribution;

std::vector<Expr> as_doubles(std::string_view name, const Span& span, std::vector<Expr> arguments,
                             std::size_t count) {
  require_argument_count(name, span, arguments.size(), count);
  for (Expr& argument : arguments) {
    argument = as_double(std::move(argument));
  }
  return arguments;
}

std::optional<Expr> builtin_draw(std::string_view name, const Span& span,
                                 std::vector<Expr>& arguments) {
  static const std::map<std::string_view, std::pair<Distribution, std::size_t>> draws = {
      {"normal", {Distribution::normal, 2}},          {"random", {Distribution::uniform, 1}},
      {"random_arcsine", {Distribution::arcsine, 2}}, {"random_beta", {Distribution::beta, 2}},
      {"random_gamma", {Distribution::gamma, 2}},     {"random_normal", {Distribution::normal, 2}},
      {"random_poisson", {Distribution::poisson, 1}}, {"random_tri", {Distribution::triangular, 3}},
      {"random_weibull", {Distribution::weibull, 2}}};
  const auto found = draws.find(name);
  if (found == draws.end()) {
    return std::nullopt;
  }
  const auto [distribution, count] = found->second;
  std::vector<Expr> operands = as_doubles(name, span, std::move(arguments), count);
  if (distribution == Distribution::uniform) {
    // The argument only scales the draw, and may be negative.
    Expr unit = make_expr(expr::Draw{distribution, ""}, real_type(), span, real_literal(0, {}),
                          real_literal(1, {}));
    return binary_operation("*", span, std::move(unit), std::move(operands[0]));
  }
  return Expr{expr::Draw{distribution, ""}, real_type(), span, std::move(operands)};
}

/// `fmin` and `fmax` ignore a NaN on either side. The faster `Op::minimum` and `Op::maximum` ignore
/// one only on the left, so they are used if the right operand is known not to be NaN.
Expr extreme_of(std::string_view name, const Span& span, std::vector<Expr> operands) {
  const auto is_known_number = [](const Expr& operand) {
    const auto* literal = operand.as<expr::Literal>();
    return literal != nullptr && !std::isnan(as_real(literal->value));
  };
  if (is_known_number(operands[0])) {
    std::swap(operands[0], operands[1]);
  }
  const Op own = name == "fmin" ? Op::minimum : Op::maximum;
  const Op op = is_known_number(operands[1]) ? own : library_op(name).value().op;
  return operation(op, span, std::move(operands));
}

std::optional<Expr> library_call(std::string_view name, const Span& span,
                                 std::vector<Expr>& arguments) {
  static const std::map<std::string_view, LibraryOp> own = {{"fabs", {Op::absolute}},
                                                            {"sqrt", {Op::sqrt}},
                                                            {"exp", {Op::exp}},
                                                            {"ln", {Op::log}},
                                                            {"sin", {Op::sin}},
                                                            {"cos", {Op::cos}},
                                                            {"pow", {Op::power, 2}},
                                                            // UPPAAL's `log` has base 10, unlike
                                                            // C's.
                                                            {"log", library_op("log10").value()}};
  const std::optional<LibraryOp> function = own.contains(name) ? own.at(name) : library_op(name);
  if (!function) {
    return std::nullopt;
  }
  Expr result = operation(function->op, span,
                          as_doubles(name, span, std::move(arguments), function->arguments));
  return name.starts_with("is") || name == "signbit" ? as_truth(std::move(result))
                                                     : std::move(result);
}

}  // namespace

const TypeRef& short_int_type() {
  static const TypeRef type = bounded_int_type({INT16_MIN, INT16_MAX});
  return type;
}

TypeRef builtin_type(std::string_view name) {
  static const std::map<std::string_view, TypeRef> types = {
      {"int", short_int_type()},
      {"bool", bool_type()},
      {"double", real_type()},
      {"void", nothing_type()},
      {"clock", device_type(Device::clock)},
      {"int8_t", bounded_int_type({INT8_MIN, INT8_MAX})},
      {"uint8_t", bounded_int_type({0, UINT8_MAX})},
      {"int16_t", bounded_int_type({INT16_MIN, INT16_MAX})},
      {"uint16_t", bounded_int_type({0, UINT16_MAX})},
      {"int32_t", bounded_int_type({INT32_MIN, INT32_MAX})}};
  const auto found = types.find(name);
  return found == types.end() ? nullptr : found->second;
}

std::optional<Expr> builtin_constant(std::string_view name, const Span& span) {
  namespace numbers = std::numbers;
  static const std::map<std::string_view, Word> ints = {
      {"INT8_MIN", INT8_MIN},   {"INT8_MAX", INT8_MAX},   {"UINT8_MAX", UINT8_MAX},
      {"INT16_MIN", INT16_MIN}, {"INT16_MAX", INT16_MAX}, {"UINT16_MAX", UINT16_MAX},
      {"INT32_MIN", INT32_MIN}, {"INT32_MAX", INT32_MAX}};
  static const std::map<std::string_view, double> doubles = {
      {"FLT_MIN", FLT_MIN},
      {"FLT_MAX", FLT_MAX},
      {"DBL_MIN", DBL_MIN},
      {"DBL_MAX", DBL_MAX},
      {"M_PI", numbers::pi},
      {"M_PI_2", numbers::pi / 2},
      {"M_PI_4", numbers::pi / 4},
      {"M_E", numbers::e},
      {"M_LOG2E", numbers::log2e},
      {"M_LOG10E", numbers::log10e},
      {"M_LN2", numbers::ln2},
      {"M_LN10", numbers::ln10},
      {"M_1_PI", numbers::inv_pi},
      {"M_2_PI", 2 * numbers::inv_pi},
      {"M_2_SQRTPI", 2 * numbers::inv_sqrtpi},
      {"M_SQRT2", numbers::sqrt2},
      {"M_SQRT1_2", numbers::sqrt2 / 2}};
  if (name == "true" || name == "false") {
    return bool_literal(name == "true", span);
  }
  if (ints.contains(name)) {
    return int_literal(ints.at(name), span);
  }
  return doubles.contains(name) ? std::optional(real_literal(doubles.at(name), span))
                                : std::nullopt;
}

std::optional<Expr> builtin_call(std::string_view name, const Span& span,
                                 std::vector<Expr> arguments) {
  if (name == "abs") {
    require_argument_count(name, span, arguments.size(), 1);
    return operation(Op::absolute, span, {as_number(std::move(arguments[0]))});
  }
  if (name == "fint" || name == "ilogb") {
    const Op whole = library_op(name == "fint" ? "trunc" : "logb").value().op;
    return operation(Op::floor, span,
                     {operation(whole, span, as_doubles(name, span, std::move(arguments), 1))});
  }
  if (name == "ldexp" && arguments.size() == 2) {
    arguments[1] = as_type(std::move(arguments[1]), int_type(), "the exponent");
  }
  if (name == "fma") {
    return Expr{expr::Operation{Op::multiply_add}, real_type(), span,
                as_doubles(name, span, std::move(arguments), 3)};
  }
  if (name == "fmin" || name == "fmax") {
    return extreme_of(name, span, as_doubles(name, span, std::move(arguments), 2));
  }
  if (name == "fpclassify" || name == "isunordered") {
    throw InputError(span, fmt::format("`{}` is not supported", name),
                     "use `isnan`, `isinf`, `isfinite` or `isnormal`");
  }
  std::optional<Expr> drawn = builtin_draw(name, span, arguments);
  return drawn ? std::move(drawn) : library_call(name, span, arguments);
}

std::string_view ambiguity_warning(std::string_view name) {
  if (name == "tgamma") {
    return "`tgamma` keeps its sign, as in C; UPPAAL's manual calls it an absolute value, which "
           "differs below 0";
  }
  if (name == "logb" || name == "ilogb") {
    return "this gives the exponent of a number, as in C; UPPAAL's manual says so too, but also "
           "has the formula `trunc(log2(x+1))`";
  }
  return "";
}

}  // namespace sosie::uppaal
