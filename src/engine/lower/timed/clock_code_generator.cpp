// Forward-mode differentiation with respect to time. Each value that comes from a clock carries its
// slope, so a comparison can compute when the gap between its sides will reach 0.
//
// Two sides are equal while they lie within a tolerance of each other. A straight gap enters that
// band, passes 0, and leaves it, all within a few last digits of the time. `x >= 5` and `x < 5` are
// said to change exactly where the gap is 0, and `x > 5` and `x <= 5` a few band widths later. A
// curve has no such formula, and only adds its side of the band to a signature. A clock that is on
// a curve elsewhere keeps the wider band of one, so that it does not slip out of an invariant when
// its rate becomes steady. For the same reason, a clock that has been faster keeps the band of that
// rate until it is set.

#include "engine/lower/timed/clock_code_generator.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "engine/runtime/services.hpp"
#include "engine/runtime/timed/slack.hpp"

namespace sosie::engine {
namespace {

bool is_library(Op op, std::string_view name) {
  return op >= Op::first_of_library && op == library_op(name).value().op;
}

/// A function that is built from these operations has no narrow spike that a long step could miss.
bool has_no_spike(Op op) {
  return op == Op::multiply || op == Op::divide || op == Op::checked_divide || op == Op::power ||
         op == Op::sqrt || op == Op::log || is_library(op, "log10");
}

}  // namespace

ClockCodeGenerator::ClockCodeGenerator(CodeGenerator& codegen, const StateMap& state,
                                       Cell task_frame, Purpose purpose)
    : code_(codegen.code()), state_(state), task_frame_(task_frame), purpose_(purpose) {
  codegen.clocks = this;
  code_.on_copy = [this](const Value& value) {
    if (moves(value)) {
      lose_track();
    }
  };
}

void ClockCodeGenerator::lose_track() {
  has_lost_track_ = is_opaque_ = is_sudden_ = true;
}

double ClockCodeGenerator::band_of(Course course) {
  return course == Course::straight ? relative_slack : relative_band_of_curves;
}

Value ClockCodeGenerator::scaled(const Value& value, double factor) {
  return code_.compute(Op::multiply, value, code_.real(factor));
}

ClockCodeGenerator::Motion ClockCodeGenerator::motion_of(const Value& value) {
  const auto found = motions_.find(value.reg);
  return found != motions_.end() ? found->second : Motion{code_.real(0)};
}

Value ClockCodeGenerator::value_of(const Address& clock) {
  const CellRange reach = clock.reach(1);
  const std::vector<std::uint32_t> flows = state_.flows_in(reach);
  flows_.insert(flows.begin(), flows.end());
  const auto cell = [&](Cell offset) { return code_.load(clock.plus(offset), {}, true); };
  const Value rate = state_.has_own_rate(reach) ? cell(clock_cell::rate) : code_.real(1);
  const Value since = cell(clock_cell::since);
  const Value gain = code_.compute(Op::multiply, rate,
                                   code_.compute(Op::subtract, task_frame(TaskFrame::time), since));
  const Value value = code_.compute(Op::add, cell(clock_cell::value), gain);
  motions_[value.reg] = {purpose_ == Purpose::acts ? code_.real(1) : rate,
                         flows.empty() ? Course::straight : Course::curved};
  if (state_.has_own_rate(reach)) {
    motions_[value.reg].error = cell(clock_cell::error);
  }
  if (!flows.empty() && purpose_ == Purpose::scans) {
    motions_[value.reg].is_nonlinear = code_.load(clock.plus(clock_cell::is_nonlinear), {0, 1});
  }
  return value;
}

void ClockCodeGenerator::set(const Address& clock, const Value& value) {
  const std::vector<std::uint32_t> flows = state_.flows_in(clock.reach(1));
  flows_.insert(flows.begin(), flows.end());
  code_.store(clock.plus(clock_cell::value), value);
  code_.store(clock.plus(clock_cell::since), task_frame(TaskFrame::time));
  if (state_.has_own_rate(clock.reach(1))) {
    const std::optional<Value> error = motion_of(value).error;
    code_.store(clock.plus(clock_cell::error), error.value_or(code_.real(0)));
  }
}

void ClockCodeGenerator::set_rate(const Address& clock, const Value& rate) {
  // No task reads this cell, so the value is not lost in it.
  const auto on_copy = std::exchange(code_.on_copy, {});
  code_.store(clock.plus(clock_cell::wanted_rate), rate);
  code_.on_copy = on_copy;
}

bool ClockCodeGenerator::concerns(Op op, const Value& left, const Value& right) const {
  const bool may_be_lost = has_lost_track_ && is_comparison(op) && !(left.known && right.known);
  return left.is_real && (moves(left) || moves(right) || may_be_lost);
}

Value ClockCodeGenerator::compute(Op op, const Value& left, const Value& right, const Span& span) {
  if (is_comparison(op)) {
    return compare(op, left, right);
  }
  const Value result = code_.compute(op, left, right, span);
  if (!result.is_real) {
    lose_track();
    if (purpose_ == Purpose::scans) {
      watch(result);
    }
  } else if (!result.known && !moves(result)) {
    Motion motion = derive(op, left, right, result);
    is_opaque_ |= motion.course == Course::opaque;
    if (motion.course == Course::curved && purpose_ == Purpose::scans) {
      motion.is_nonlinear = bends_of(motion_of(left), motion_of(right));
    }
    motion.error = error_of(op, left, right);
    motions_[result.reg] = motion;
  }
  return result;
}

Value ClockCodeGenerator::multiply_add(const Value& first, const Value& second, const Value& addend,
                                       const Span& span) {
  if (moves(first) || moves(second) || moves(addend)) {
    const Value product = concerns(Op::multiply, first, second)
                              ? compute(Op::multiply, first, second, span)
                              : code_.compute(Op::multiply, first, second, span);
    return compute(Op::add, product, addend, span);
  }
  const Address result{code_.allocate(1)};
  code_.service(services::multiply_add, {first, second, addend, code_.number_of(result)});
  return code_.load(result, {}, true);
}

ClockCodeGenerator::Motion ClockCodeGenerator::derive(Op op, const Value& left, const Value& right,
                                                      const Value& result) {
  const Motion first = motion_of(left);
  const Motion second = motion_of(right);
  const Course course = std::max(first.course, second.course);
  if (purpose_ == Purpose::acts) {
    return {code_.real(1), course};
  }
  const bool is_division = op == Op::divide || op == Op::checked_divide;
  if (op == Op::add || op == Op::subtract) {
    return {code_.compute(op, first.slope, second.slope), course};
  }
  if (op == Op::negate) {
    return {code_.compute(op, first.slope), course};
  }
  if (op == Op::absolute) {
    const Value is_negative = compare(Op::less, left, code_.real(0));
    return {code_.select(is_negative, code_.compute(Op::negate, first.slope), first.slope), course};
  }
  const bool is_minimum = op == Op::minimum || is_library(op, "fmin");
  if (is_minimum || op == Op::maximum || is_library(op, "fmax")) {
    const Value is_first = compare(is_minimum ? Op::less : Op::greater, left, right);
    return {code_.select(is_first, first.slope, second.slope), course};
  }
  if ((op == Op::multiply || is_division) && !moves(right)) {
    return {code_.compute(is_division ? Op::divide : op, first.slope, right), course};
  }
  if (op == Op::multiply && !moves(left)) {
    return {code_.compute(op, left, second.slope), course};
  }
  is_sudden_ |= !has_no_spike(op);
  return {slope_of_curve(op, left, right, result), Course::opaque};
}

Value ClockCodeGenerator::slope_of_curve(Op op, const Value& left, const Value& right,
                                         const Value& result) {
  const Value first = motion_of(left).slope;
  const Value second = motion_of(right).slope;
  const auto times = [&](const Value& one, const Value& other) {
    return code_.compute(Op::multiply, one, other);
  };
  switch (op) {
    case Op::multiply:
      return code_.compute(Op::add, times(first, right), times(left, second));
    case Op::divide:
    case Op::checked_divide:
      return code_.compute(Op::divide, code_.compute(Op::subtract, first, times(result, second)),
                           right);
    case Op::power:
      return code_.compute(Op::divide, times(times(result, right), first), left);
    case Op::sqrt:
      return code_.compute(Op::divide, first, scaled(result, 2));
    case Op::exp:
      return times(first, result);
    case Op::log:
      return code_.compute(Op::divide, first, left);
    case Op::sin:
      return times(first, code_.compute(Op::cos, left));
    case Op::cos:
      return times(scaled(first, -1), code_.compute(Op::sin, left));
    default:
      return is_library(op, "log10")
                 ? code_.compute(Op::divide, first, scaled(left, std::numbers::ln10))
                 : code_.real(0);
  }
}

Value ClockCodeGenerator::bends_of(const Motion& first, const Motion& second) {
  if (first.course != second.course) {
    return first.course == Course::curved ? first.is_nonlinear : second.is_nonlinear;
  }
  return code_.compute(Op::maximum, first.is_nonlinear, second.is_nonlinear);
}

std::optional<Value> ClockCodeGenerator::error_of(Op op, const Value& left, const Value& right) {
  const std::optional<Value> first = motion_of(left).error;
  const std::optional<Value> second = motion_of(right).error;
  if (first && second) {
    return code_.compute(Op::maximum, *first, *second);
  }
  const std::optional<Value> only = first ? first : second;
  const Value& other = first ? right : left;
  const bool is_division = op == Op::divide || op == Op::checked_divide;
  if (only && !moves(other) && (op == Op::multiply || (is_division && first))) {
    return code_.compute(is_division ? Op::divide : op, *only, code_.compute(Op::absolute, other));
  }
  return only;
}

ClockCodeGenerator::Sides ClockCodeGenerator::sides_of(const Value& left, const Value& right) {
  const Motion first = motion_of(left);
  const Motion second = motion_of(right);
  const Course course = has_lost_track_ ? Course::opaque : std::max(first.course, second.course);
  const Value slope = code_.compute(Op::subtract, first.slope, second.slope);
  const Value left_size = code_.compute(Op::absolute, left);
  const Value right_size = code_.compute(Op::absolute, right);
  // A clock that stands still has the rounding of the time for which it ran.
  const Value speed =
      course == Course::opaque
          ? code_.real(1)
          : code_.compute(Op::maximum, code_.compute(Op::absolute, slope), code_.real(1));
  Value tolerance = code_.compute(Op::multiply, speed, task_frame(TaskFrame::slack));
  // The slope of an opaque function is not known well enough to carry an error through it.
  const std::optional<Value> error =
      course == Course::opaque ? std::nullopt : error_of(Op::subtract, left, right);
  if (error) {
    tolerance = code_.compute(Op::maximum, tolerance, *error);
  }
  if (!left.is(0) && !right.is(0)) {
    const Value least_size = code_.compute(Op::minimum, left_size, right_size);
    tolerance = code_.compute(Op::add, tolerance, scaled(least_size, band_of(course)));
  }
  if (course != Course::straight) {
    tolerance = code_.compute(Op::add, tolerance, code_.real(least_band_of_curves));
  }
  const Value drift = first.slope.is(0) || second.slope.is(0)
                          ? code_.real(0)
                          : code_.compute(Op::minimum, code_.compute(Op::absolute, first.slope),
                                          code_.compute(Op::absolute, second.slope));
  return {.gap = code_.compute(Op::subtract, left, right),
          .slope = slope,
          .size = code_.compute(Op::maximum, left_size, right_size),
          .drift = drift,
          .tolerance = tolerance,
          .course = course,
          .error = error};
}

void ClockCodeGenerator::note_turn(Op op, const Sides& sides, const Value& is_nonlinear) {
  const auto sign_curve = [&] {
    sign(side_of(sides.gap, sides.tolerance));
    // An extremum lies between any two crossings, so the sign of the slope keeps both from being
    // missed.
    sign(side_of(sides.slope, sides.tolerance));
  };
  if (sides.course == Course::straight) {
    note_crossing(op, sides);
  } else if (sides.course == Course::opaque) {
    sign_curve();
  } else {
    const Value is_straight = code_.compute(Op::equal, is_nonlinear, code_.integer(0));
    code_.when(is_straight, [&] { note_crossing(op, sides); });
    code_.when(code_.negation(is_straight), sign_curve);
  }
}

Value ClockCodeGenerator::compare(Op op, const Value& left, const Value& right) {
  has_compared_ = true;
  const Sides sides = sides_of(left, right);
  if (purpose_ == Purpose::scans) {
    // In a comparison with 0 the gap is the moving value itself, and the copies that follow must
    // not count as losing track of it.
    const auto on_copy = std::exchange(code_.on_copy, {});
    const bool is_curved = sides.course == Course::curved;
    note_turn(op, sides, is_curved ? bends_of(motion_of(left), motion_of(right)) : Value{});
    code_.on_copy = on_copy;
  }
  return holds(op, sides);
}

Value ClockCodeGenerator::holds(Op op, const Sides& sides) {
  const Value& gap = sides.gap;
  const Value& tolerance = sides.tolerance;
  switch (op) {
    case Op::equal:
      return code_.compute(Op::less_equal, code_.compute(Op::absolute, gap), tolerance);
    case Op::not_equal:
      return code_.compute(Op::greater, code_.compute(Op::absolute, gap), tolerance);
    case Op::less:
    case Op::greater_equal:
      return code_.compute(op, gap, code_.compute(Op::negate, tolerance));
    default:
      return code_.compute(op, gap, tolerance);
  }
}

Value ClockCodeGenerator::side_of(const Value& number, const Value& tolerance) {
  return code_.compute(
      Op::add, code_.compute(Op::greater, number, tolerance),
      code_.compute(Op::greater_equal, number, code_.compute(Op::negate, tolerance)));
}

void ClockCodeGenerator::sign(const Value& number) {
  constexpr Word prime = (Word{1} << 40) - 87;
  const Address signature{task_frame_ + TaskFrame::signature};
  const Value shifted =
      code_.compute(Op::multiply, code_.load(signature, {0, prime}), code_.integer(1021));
  code_.store(signature, code_.compute(Op::modulo, code_.compute(Op::add, shifted, number),
                                       code_.integer(prime)));
}

void ClockCodeGenerator::watch(const Value& value) {
  if (!value.is_real) {
    sign(code_.compute(Op::modulo, value, code_.integer(1 << 20)));
  } else if (const Motion motion = motion_of(value); motion.course != Course::straight) {
    sign(side_of(motion.slope, code_.real(least_band_of_curves)));
  }
}

}  // namespace sosie::engine
