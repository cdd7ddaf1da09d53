#include "model/operation.hpp"

#include <fmt/core.h>

namespace sosie {
namespace {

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
      return std::pow(left, right);
    case Op::floor:
      return std::floor(left);
    case Op::ceil:
      return std::ceil(left);
    case Op::round:
      // Halves go up. Adding a half first would round twice.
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
    default:
      return left;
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
  if (op == Op::power && right < 0) {
    return fmt::format("an int cannot be raised to the negative power {}", right);
  }
  if (op == Op::fit_int32) {
    return fmt::format("integer overflow: {} does not fit PRISM's 32-bit int", left);
  }
  return "integer overflow: the result does not fit 64 bits";
}

}  // namespace sosie
