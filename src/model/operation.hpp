#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace sosie {

/// One cell of state: a bool (0 or 1), an int, or the bits of a real.
using Word = std::int64_t;

constexpr Word to_word(double real) {
  return std::bit_cast<Word>(real);
}
constexpr double as_real(Word word) {
  return std::bit_cast<double>(word);
}

/// The operations on scalars. `apply` defines their meaning for constant folding, code generation
/// and the interpreter alike.
enum class Op : std::uint8_t {
  // These take ints or reals.
  add,
  subtract,
  multiply,
  negate,
  absolute,
  minimum,
  maximum,
  power,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  // These take ints or bools.
  quotient,
  modulo,
  logical_not,
  both,
  either,
  to_real,
  fit_int32,
  truncated_quotient,  ///< rounds towards zero as in C, and `remainder` matches it
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  // These take reals.
  divide,          ///< IEEE: dividing by zero gives an infinity
  checked_divide,  ///< dividing by zero is a fault
  floor,
  ceil,
  round,
  sqrt,
  exp,
  log,
  sin,
  cos,
  fit_finite,
  multiply_add,      ///< `a * b + c` with one rounding; `apply` does not compute it
  first_of_library,  ///< this and all higher values are the functions of `library_op`
};

/// A function of C's mathematical library on reals that has no `Op` of its own.
struct LibraryOp {
  Op op = Op::first_of_library;
  std::size_t arguments = 1;
};

std::optional<LibraryOp> library_op(std::string_view name);

/// The rules that decide when a result has overflowed.
enum class Arithmetic : std::uint8_t {
  strict,  ///< ints have 64 bits, and reals must stay finite
  prism,   ///< ints have 32 bits, and reals follow IEEE
  loose,   ///< ints have 64 bits, and reals follow IEEE
};

constexpr bool is_comparison(Op op) {
  return op >= Op::less && op <= Op::not_equal;
}

constexpr bool rounds_to_int(Op op) {
  return op == Op::floor || op == Op::ceil || op == Op::round;
}

constexpr bool yields_real(Op op, bool on_reals) {
  return op == Op::to_real || (on_reals && !is_comparison(op) && !rounds_to_int(op));
}

/// The check that `rules` put on the result of an operation, if any.
std::optional<Op> result_check(Arithmetic rules, Op op, bool on_reals);

/// Why `apply` failed on these operands.
std::string describe_fault(Op op, bool on_reals, Word left, Word right);

bool integer_power(Word base, Word exponent, Word& result);

/// Applies one of the operations from `truncated_quotient` to `shift_right`. Returns false on a
/// fault.
bool apply_as_in_c(Op op, Word left, Word right, Word& result);

template <typename Number>
bool compare(Op op, Number left, Number right) {
  switch (op) {
    case Op::less:
      return left < right;
    case Op::less_equal:
      return left <= right;
    case Op::greater:
      return left > right;
    case Op::greater_equal:
      return left >= right;
    case Op::equal:
      return left == right;
    default:
      return left != right;
  }
}

inline bool apply_to_ints(Op op, Word left, Word right, Word& result) {
  switch (op) {
    case Op::add:
      return !__builtin_add_overflow(left, right, &result);
    case Op::subtract:
      return !__builtin_sub_overflow(left, right, &result);
    case Op::multiply:
      return !__builtin_mul_overflow(left, right, &result);
    case Op::negate:
      return !__builtin_sub_overflow(Word{0}, left, &result);
    case Op::absolute:
      result = left;
      return left >= 0 || !__builtin_sub_overflow(Word{0}, left, &result);
    case Op::minimum:
      result = left < right ? left : right;
      return true;
    case Op::maximum:
      result = left > right ? left : right;
      return true;
    case Op::power:
      return integer_power(left, right, result);
    case Op::quotient:
    case Op::modulo: {
      if (right <= 0) {
        return false;
      }
      const Word rounded_up = left % right < 0 ? 1 : 0;
      result = op == Op::modulo ? left % right + rounded_up * right : left / right - rounded_up;
      return true;
    }
    case Op::logical_not:
      result = left ^ 1;
      return true;
    case Op::both:
      result = left & right;
      return true;
    case Op::either:
      result = left | right;
      return true;
    case Op::to_real:
      result = to_word(static_cast<double>(left));
      return true;
    case Op::fit_int32:
      result = left;
      return left == static_cast<std::int32_t>(left);
    default:
      if (op > Op::fit_int32) {
        return apply_as_in_c(op, left, right, result);
      }
      result = compare(op, left, right) ? 1 : 0;
      return true;
  }
}

bool apply_to_reals(Op op, double left, double right, Word& result);

/// Computes `result`, or returns false on a fault. An operation on one operand ignores `right`.
inline bool apply(Op op, bool on_reals, Word left, Word right, Word& result) {
  return on_reals ? apply_to_reals(op, as_real(left), as_real(right), result)
                  : apply_to_ints(op, left, right, result);
}

}  // namespace sosie
