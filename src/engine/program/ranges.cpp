// Interval arithmetic. The range of a result follows from the ends of its operands' ranges,
// computed with the same rounding as the operation itself. Rounding is monotone, so no result can
// fall outside. Ranges of ints are kept only while a double holds them exactly.

#include "engine/program/ranges.hpp"

#include <algorithm>

namespace sosie::engine {
namespace {

constexpr Range exact_ints{-0x1p52, 0x1p52};
constexpr Range int32s{-0x1p31, 0x1p31 - 1};
constexpr Range truth_values{0, 1};

/// Rounding is monotone, so the extremes of a monotone operation are found at the corners.
template <typename Function>
Range at_corners(const Range& left, const Range& right, const Function& function) {
  const auto [low, high] =
      std::minmax({function(left.low, right.low), function(left.low, right.high),
                   function(left.high, right.low), function(left.high, right.high)});
  return {low, high};
}

Range comparison_range(Op op, const Range& left, const Range& right) {
  if (op == Op::equal || op == Op::not_equal) {
    const bool are_apart = left.high < right.low || right.high < left.low;
    const bool are_single = left.low == left.high && right.low == right.high;
    const double result = compare(op, left.low, right.low) ? 1 : 0;
    return are_apart || are_single ? Range{result, result} : truth_values;
  }
  return at_corners(left, right, [&](double a, double b) { return compare(op, a, b) ? 1.0 : 0.0; });
}

Range bounded_result(Op op, const Range& left, const Range& right) {
  switch (op) {
    case Op::add:
      return {left.low + right.low, left.high + right.high};
    case Op::subtract:
      return {left.low - right.high, left.high - right.low};
    case Op::multiply:
      return at_corners(left, right, [](double a, double b) { return a * b; });
    case Op::divide:
    case Op::checked_divide:
      return right.contains(0) ? Range{}
                               : at_corners(left, right, [](double a, double b) { return a / b; });
    case Op::negate:
      return {-left.high, -left.low};
    case Op::absolute:
      return {0, std::max(-left.low, left.high)};
    case Op::minimum:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::maximum:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
    case Op::quotient:
      return left.joined({0, 0});
    case Op::truncated_quotient:
    case Op::remainder:
      return left.joined({0, 0}).joined(right.low < 0 ? Range{-left.high, -left.low} : left);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: {
      const double largest = std::max({-left.low, left.high, -right.low, right.high, 1.0});
      return {std::min(left.low, right.low) < 0 ? -2 * largest : 0, 2 * largest};
    }
    case Op::floor:
    case Op::ceil:
    case Op::round:
      return {std::floor(left.low), std::ceil(left.high)};
    case Op::sin:
    case Op::cos:
      return {-1, 1};
    case Op::to_real:
    case Op::fit_finite:
      return left;
    default:
      return is_comparison(op) ? comparison_range(op, left, right) : Range{};
  }
}

}  // namespace

Range result_range(Op op, bool on_reals, const Range& left, const Range& right) {
  if (op == Op::logical_not && left.within(truth_values)) {
    return {1 - left.high, 1 - left.low};
  }
  if (op == Op::logical_not || op == Op::both || op == Op::either) {
    return truth_values;
  }
  if (op == Op::fit_int32) {
    return left.within(int32s) ? left : int32s;
  }
  if (op == Op::modulo) {
    return right.bounded() ? Range{0, std::max(right.high - 1, 0.0)} : Range{};
  }
  if (!left.bounded() || !right.bounded()) {
    return is_comparison(op) ? truth_values : Range{};
  }
  const Range result = bounded_result(op, left, right);
  const bool is_known = yields_real(op, on_reals) ? result.bounded() : result.within(exact_ints);
  return is_known ? result : Range{};
}

bool can_fail(Op op, bool on_reals, const Range& left, const Range& right) {
  switch (op) {
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::negate:
    case Op::absolute:
    case Op::power:
      return !on_reals && !result_range(op, on_reals, left, right).bounded();
    case Op::floor:
    case Op::ceil:
    case Op::round:
      return !result_range(op, on_reals, left, right).bounded();
    case Op::quotient:
    case Op::modulo:
      return right.low <= 0;
    case Op::checked_divide:
      return right.contains(0);
    case Op::truncated_quotient:
    case Op::remainder:
      return right.contains(0) || (!left.bounded() && right.contains(-1));
    case Op::shift_left:
    case Op::shift_right:
      return true;
    case Op::fit_int32:
      return !left.within(int32s);
    case Op::fit_finite:
      return !left.bounded();
    default:
      return false;
  }
}

Range range_of_int(Word value) {
  const auto real = static_cast<double>(value);
  return exact_ints.contains(real) ? Range{real, real} : Range{};
}

}  // namespace sosie::engine
