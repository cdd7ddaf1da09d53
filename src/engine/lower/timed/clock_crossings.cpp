// When a comparison turns, if the gap between its sides is straight: the gap reaches 0 after its
// size over its slope. A scan is told the next such moment, and a plan in closed form gets each.

#include "engine/lower/timed/clock_code_generator.hpp"
#include "engine/runtime/timed/slack.hpp"

namespace sosie::engine {
namespace {

/// The first tells whether the comparison changes when a rising gap reaches 0, and the second
/// whether it does when the gap has passed 0.
bool turns_at_zero(Op op) {
  return op != Op::less_equal && op != Op::greater;
}

bool turns_after_zero(Op op) {
  return op != Op::less && op != Op::greater_equal;
}

}  // namespace

// Gives a distance of a few widths of the band, as that will be at the time `zero`.
Value ClockCodeGenerator::margin_at(const Value& zero, const Sides& sides, const Value& speed) {
  const Value when = code_.compute(Op::absolute, zero);
  const Value by_time =
      code_.compute(Op::multiply, code_.compute(Op::maximum, speed, code_.real(1)),
                    code_.compute(Op::add, when, code_.real(least_time_scale)));
  Value size = sides.size;
  if (!sides.drift.is(0)) {
    size = code_.compute(Op::add, size, code_.compute(Op::multiply, sides.drift, when));
  }
  if (sides.course != Course::straight) {
    size = code_.compute(Op::add, scaled(size, relative_band_of_curves / relative_slack),
                         code_.real(least_band_of_curves / relative_slack));
  }
  const Value margin =
      scaled(code_.compute(Op::add, size, by_time), widths_to_clear * relative_slack);
  return sides.error ? code_.compute(Op::add, margin, scaled(*sides.error, widths_to_clear))
                     : margin;
}

// The band widens with time, and a gap that is not much faster would never get out of it.
Value ClockCodeGenerator::is_moving(const Sides& sides, const Value& speed) {
  const Value widening = code_.compute(Op::add, code_.real(relative_slack),
                                       scaled(sides.drift, band_of(sides.course)));
  return code_.compute(Op::greater, speed, scaled(widening, 2 * widths_to_clear));
}

ClockCodeGenerator::Crossing ClockCodeGenerator::crossing_of(Op op, const Value& left,
                                                             const Value& right) {
  const Sides sides = sides_of(left, right);
  const Value speed = code_.compute(Op::absolute, sides.slope);
  const Value moving =
      code_.both(is_moving(sides, speed), code_.compute(Op::less, speed, code_.real(infinity)));
  const auto heads = [&](Op direction) {
    return op == Op::equal
               ? moving
               : code_.both(moving, code_.compute(direction, sides.slope, code_.real(0)));
  };
  const auto per = [this](const Value& distance, const Value& rate) {
    return rate.is(to_word(1)) ? distance : code_.compute(Op::divide, distance, rate);
  };
  const bool is_upper_bound = op == Op::less || op == Op::less_equal;
  const Value zero =
      code_.compute(Op::subtract, task_frame(TaskFrame::time), per(sides.gap, sides.slope));
  // The margin of a bound that is out of reach must stay finite, to be added to it.
  constexpr double widest_margin = 1e290;
  return {op,
          holds(op, sides),
          heads(is_upper_bound ? Op::less : Op::greater),
          heads(is_upper_bound ? Op::greater : Op::less),
          zero,
          [=, this] {
            return code_.compute(Op::minimum, per(margin_at(zero, sides, speed), speed),
                                 code_.real(widest_margin));
          }};
}

void ClockCodeGenerator::note_crossing(Op op, const Sides& sides) {
  const Value& gap = sides.gap;
  const Value& slope = sides.slope;
  const Value& tolerance = sides.tolerance;
  const Value rises = code_.compute(Op::greater, slope, code_.real(0));
  const Value at_zero = code_.truth(turns_at_zero(op));
  const Value after_zero = code_.truth(turns_after_zero(op));
  const Value progress =
      rises.is(1) ? gap : code_.select(rises, gap, code_.compute(Op::negate, gap));
  const auto holds_if = [&](const Value& applies, const EmitValue& test) {
    return applies.is(0) ? applies : code_.both(applies, test());
  };
  const Value enters = holds_if(code_.select(rises, at_zero, after_zero), [&] {
    return code_.compute(Op::less, progress, code_.compute(Op::negate, tolerance));
  });
  const Value leaves = holds_if(code_.select(rises, after_zero, at_zero),
                                [&] { return code_.compute(Op::less_equal, progress, tolerance); });
  const Value speed = code_.compute(Op::absolute, slope);
  code_.when(code_.both(is_moving(sides, speed), code_.either(enters, leaves)), [&] {
    const auto per_speed = [&](const Value& distance) {
      return speed.is(to_word(1)) ? distance : code_.compute(Op::divide, distance, speed);
    };
    const Value zero =
        code_.compute(Op::subtract, task_frame(TaskFrame::time), per_speed(progress));
    const Value margin = per_speed(margin_at(zero, sides, speed));
    const Value next = code_.select(enters, zero, code_.compute(Op::add, zero, margin));
    code_.when(code_.compute(Op::less, next, task_frame(TaskFrame::next)), [&] {
      code_.store({task_frame_ + TaskFrame::next}, next);
      code_.store({task_frame_ + TaskFrame::stable_until},
                  code_.select(enters, code_.compute(Op::subtract, zero, margin), zero));
    });
  });
}

}  // namespace sosie::engine
