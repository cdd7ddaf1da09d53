// The scalar operations that are not inline in the header: those on reals, C's integer operators
// and integer powers (by repeated squaring). Overflow and undefined operands are detected and
// returned as faults, so a model cannot cause undefined behaviour.

#include "model/operation.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

namespace sosie {
namespace {

struct LibraryFunction {
  std::string_view name;
  std::size_t arguments;
  double (*compute)(double, double);
};

/// Uses `lgamma_r`, because `std::lgamma` writes a global variable and so is not thread-safe.
double log_of_gamma(double number, double /*unused*/) {
  int sign = 0;
  return lgamma_r(number, &sign);
}

double scaled_by_power_of_two(double number, double exponent) {
  constexpr double beyond_any_double = 10'000;
  return std::ldexp(number,
                    static_cast<int>(std::clamp(exponent, -beyond_any_double, beyond_any_double)));
}

constexpr auto library = std::to_array<LibraryFunction>({
    {"lgamma", 1, log_of_gamma},
    {"exp2", 1, [](double x, double) { return std::exp2(x); }},
    {"expm1", 1, [](double x, double) { return std::expm1(x); }},
    {"log2", 1, [](double x, double) { return std::log2(x); }},
    {"log10", 1, [](double x, double) { return std::log10(x); }},
    {"log1p", 1, [](double x, double) { return std::log1p(x); }},
    {"cbrt", 1, [](double x, double) { return std::cbrt(x); }},
    {"tan", 1, [](double x, double) { return std::tan(x); }},
    {"asin", 1, [](double x, double) { return std::asin(x); }},
    {"acos", 1, [](double x, double) { return std::acos(x); }},
    {"atan", 1, [](double x, double) { return std::atan(x); }},
    {"sinh", 1, [](double x, double) { return std::sinh(x); }},
    {"cosh", 1, [](double x, double) { return std::cosh(x); }},
    {"tanh", 1, [](double x, double) { return std::tanh(x); }},
    {"asinh", 1, [](double x, double) { return std::asinh(x); }},
    {"acosh", 1, [](double x, double) { return std::acosh(x); }},
    {"atanh", 1, [](double x, double) { return std::atanh(x); }},
    {"erf", 1, [](double x, double) { return std::erf(x); }},
    {"erfc", 1, [](double x, double) { return std::erfc(x); }},
    {"tgamma", 1, [](double x, double) { return std::tgamma(x); }},
    {"trunc", 1, [](double x, double) { return std::trunc(x); }},
    {"round", 1, [](double x, double) { return std::round(x); }},
    {"logb", 1, [](double x, double) { return std::logb(x); }},
    {"floor", 1, [](double x, double) { return std::floor(x); }},
    {"ceil", 1, [](double x, double) { return std::ceil(x); }},
    {"isfinite", 1, [](double x, double) { return std::isfinite(x) ? 1.0 : 0.0; }},
    {"isinf", 1, [](double x, double) { return std::isinf(x) ? 1.0 : 0.0; }},
    {"isnan", 1, [](double x, double) { return std::isnan(x) ? 1.0 : 0.0; }},
    {"isnormal", 1, [](double x, double) { return std::isnormal(x) ? 1.0 : 0.0; }},
    {"signbit", 1, [](double x, double) { return std::signbit(x) ? 1.0 : 0.0; }},
    {"fmod", 2, [](double x, double y) { return std::fmod(x, y); }},
    {"fdim", 2, [](double x, double y) { return std::fdim(x, y); }},
    {"hypot", 2, [](double x, double y) { return std::hypot(x, y); }},
    {"atan2", 2, [](double x, double y) { return std::atan2(x, y); }},
    {"nextafter", 2, [](double x, double y) { return std::nextafter(x, y); }},
    {"copysign", 2, [](double x, double y) { return std::copysign(x, y); }},
    {"fmin", 2, [](double x, double y) { return std::fmin(x, y); }},
    {"fmax", 2, [](double x, double y) { return std::fmax(x, y); }},
    {"ldexp", 2, scaled_by_power_of_two},
});

double real_result(Op op, double left, double right) {
  switch (op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return left * right;
    case Op::divide:
    case Op::checked_divide:
      return left / right;
    case Op::negate:
      return -left;
    case Op::absolute:
      return std::fabs(left);
    case Op::minimum:
      return left < right ? left : right;
    case Op::maximum:
      return left > right ? left : right;
    case Op::power:
      // The product is rounded correctly, which `pow` does not promise, and lowering writes it too.
      return right == 2 ? left * left : std::pow(left, right);
    case Op::floor:
      return std::floor(left);
    case Op::ceil:
      return std::ceil(left);
    case Op::round:
      // Halves are rounded up. `floor(left + 0.5)` would be wrong where the addition itself rounds.
      return std::floor(left) + (left - std::floor(left) >= 0.5 ? 1 : 0);
    case Op::sqrt:
      return std::sqrt(left);
    case Op::exp:
      return std::exp(left);
    case Op::log:
      return std::log(left);
    case Op::sin:
      return std::sin(left);
    case Op::cos:
      return std::cos(left);
    case Op::fit_finite:
      return left;
    default:
      return library[static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::first_of_library)]
          .compute(left, right);
  }
}

std::string describe_real_fault(Op op, double operand) {
  if (op == Op::checked_divide) {
    return "division by zero";
  }
  if (std::isnan(operand)) {
    return "the result is not a number";
  }
  return op == Op::fit_finite ? "real overflow: the result is infinite"
                              : fmt::format("integer overflow: {} does not fit an int", operand);
}

}  // namespace

bool apply_to_reals(Op op, double left, double right, Word& result) {
  if (is_comparison(op)) {
    result = compare(op, left, right) ? 1 : 0;
    return true;
  }
  const double real = real_result(op, left, right);
  if (rounds_to_int(op)) {
    const bool fits = std::fabs(real) < 0x1p63;
    result = fits ? static_cast<Word>(real) : 0;
    return fits;
  }
  result = to_word(real);
  if (op == Op::checked_divide) {
    return right != 0;
  }
  return op != Op::fit_finite || std::isfinite(real);
}

std::optional<LibraryOp> library_op(std::string_view name) {
  const auto* const found = std::ranges::find(library, name, &LibraryFunction::name);
  if (found == library.end()) {
    return std::nullopt;
  }
  const auto number = static_cast<int>(Op::first_of_library) + (found - library.begin());
  return LibraryOp{static_cast<Op>(number), found->arguments};
}

bool apply_as_in_c(Op op, Word left, Word right, Word& result) {
  constexpr Word widest_shift = 62;
  switch (op) {
    case Op::truncated_quotient:
    case Op::remainder:
      if (right == 0 || (right == -1 && left == std::numeric_limits<Word>::min())) {
        return false;
      }
      result = op == Op::remainder ? left % right : left / right;
      return true;
    case Op::bit_and:
      result = left & right;
      return true;
    case Op::bit_or:
      result = left | right;
      return true;
    case Op::bit_xor:
      result = left ^ right;
      return true;
    default:
      if (right < 0 || right > widest_shift) {
        return false;
      }
      result = left >> right;
      return op == Op::shift_right || !__builtin_mul_overflow(left, Word{1} << right, &result);
  }
}

bool integer_power(Word base, Word exponent, Word& result) {
  if (exponent < 0) {
    return false;
  }
  result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) {
      return false;
    }
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) {
      return false;
    }
  }
  return true;
}

std::optional<Op> result_check(Arithmetic rules, Op op, bool on_reals) {
  const bool can_grow = op == Op::add || op == Op::subtract || op == Op::multiply ||
                        op == Op::power || op == Op::checked_divide || op == Op::sqrt ||
                        op == Op::exp || op == Op::log;
  if (yields_real(op, on_reals)) {
    return rules == Arithmetic::strict && can_grow ? std::optional(Op::fit_finite) : std::nullopt;
  }
  const bool can_overflow = can_grow || op == Op::negate || op == Op::absolute || rounds_to_int(op);
  return rules == Arithmetic::prism && can_overflow ? std::optional(Op::fit_int32) : std::nullopt;
}

std::string describe_fault(Op op, bool on_reals, Word left, Word right) {
  if (on_reals) {
    return describe_real_fault(op, as_real(left));
  }
  if (op == Op::quotient || op == Op::modulo) {
    return right == 0 ? "division by zero"
                      : fmt::format("the divisor is {}, but must be positive", right);
  }
  if ((op == Op::truncated_quotient || op == Op::remainder) && right == 0) {
    return "division by zero";
  }
  if (op == Op::shift_left || op == Op::shift_right) {
    return fmt::format("{} cannot be shifted by {} bits", left, right);
  }
  if (op == Op::power && right < 0) {
    return fmt::format("an int cannot be raised to the negative power {}", right);
  }
  if (op == Op::fit_int32) {
    return fmt::format("integer overflow: {} does not fit PRISM's 32-bit int", left);
  }
  return "integer overflow: the result does not fit 64 bits";
}

}  // namespace sosie
