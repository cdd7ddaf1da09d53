#pragma once

#include <set>
#include <unordered_map>

#include "engine/lower/timed/state_map.hpp"

namespace sosie::engine {

/// Writes what a `CodeGenerator` does with clocks. It follows how each value that comes from one
/// moves with time, so that a comparison can allow for rounding, and can say when it will turn.
class ClockCodeGenerator {
 public:
  enum class Purpose : std::uint8_t {
    acts,       ///< only the present matters
    evaluates,  ///< it must agree with a scan
    scans,      ///< it tells the task frame when an answer may change
  };

  /// A margin is this many times as wide as the band in which two sides count as equal.
  static constexpr double widths_to_clear = 4;

  /// How a comparison goes on, if the gap between its sides is straight.
  struct Crossing {
    Op op = Op::equal;
    Value holds;
    /// Whether it is false long before the gap is 0 and true later, and the other way round. An
    /// equality does both, and a gap that stands still neither.
    Value opens;
    Value closes;
    Value zero;        ///< the time at which the gap is 0; it is not finite if the gap is not
    EmitValue margin;  ///< the time that the gap takes to get well clear of 0
  };

  ClockCodeGenerator(CodeGenerator& codegen, const StateMap& state, Cell task_frame,
                     Purpose purpose);
  ClockCodeGenerator(const ClockCodeGenerator&) = delete;
  ClockCodeGenerator& operator=(const ClockCodeGenerator&) = delete;

  void begin_expression() { has_lost_track_ = false; }
  Value value_of(const Address& clock);
  void set(const Address& clock, const Value& value);
  void set_rate(const Address& clock, const Value& rate);
  /// Whether `compute` must write this operation.
  [[nodiscard]] bool concerns(Op op, const Value& left, const Value& right) const;
  Value compute(Op op, const Value& left, const Value& right, const Span& span);
  /// It rounds once, unless an operand moves: a comparison then allows for more than the
  /// difference.
  Value multiply_add(const Value& first, const Value& second, const Value& addend,
                     const Span& span);
  Crossing crossing_of(Op op, const Value& left, const Value& right);
  /// Makes a scan notice where this value changes, or for a real, where it has an extremum.
  void watch(const Value& value);

  /// These describe the code that has been written so far.
  [[nodiscard]] std::vector<std::uint32_t> flows() const { return {flows_.begin(), flows_.end()}; }
  [[nodiscard]] bool is_opaque() const { return is_opaque_; }
  /// Whether it may change much in a short time, with no sign of that before or after.
  [[nodiscard]] bool is_sudden() const { return is_sudden_; }
  /// Whether it has a comparison that may turn with time, other than those of `crossing_of`.
  [[nodiscard]] bool has_compared() const { return has_compared_; }

 private:
  /// A crossing on a curve is found by bisection, which must not step over the band.
  static constexpr double relative_band_of_curves = 0x1p-36;
  static constexpr double least_band_of_curves = 1e-12;

  enum class Course : std::uint8_t {
    straight,
    curved,  ///< a sum of clocks with differential equations
    opaque,  ///< anything else; the slope may be wrong
  };

  struct Motion {
    Value slope;
    Course course = Course::straight;
    /// For a curved value, this is above 0 unless all its clocks have steady rates at present.
    Value is_nonlinear = {};
    /// The error that rounding at earlier rates may have added. It is empty if no rate of its
    /// clocks is ever set.
    std::optional<Value> error = {};
  };

  /// The two sides of a comparison.
  struct Sides {
    Value gap;
    Value slope;      ///< the slope of the gap
    Value size;       ///< the magnitude of the larger side
    Value drift;      ///< the speed of the slower side
    Value tolerance;  ///< the sides count as equal within this distance
    Course course = Course::straight;
    std::optional<Value> error = {};  ///< the error of both, as in a `Motion`
  };

  [[nodiscard]] bool moves(const Value& value) const { return motions_.contains(value.reg); }
  Motion motion_of(const Value& value);
  static double band_of(Course course);
  Value task_frame(Cell cell) { return code_.load({task_frame_ + cell}, {}, true); }
  Value scaled(const Value& value, double factor);
  void lose_track();
  Motion derive(Op op, const Value& left, const Value& right, const Value& result);
  Value slope_of_curve(Op op, const Value& left, const Value& right, const Value& result);
  Value bends_of(const Motion& first, const Motion& second);
  std::optional<Value> error_of(Op op, const Value& left, const Value& right);
  Sides sides_of(const Value& left, const Value& right);
  Value compare(Op op, const Value& left, const Value& right);
  Value holds(Op op, const Sides& sides);
  Value side_of(const Value& number, const Value& tolerance);
  void sign(const Value& number);
  void note_turn(Op op, const Sides& sides, const Value& is_nonlinear);

  // clock_crossings.cpp
  Value is_moving(const Sides& sides, const Value& speed);
  void note_crossing(Op op, const Sides& sides);
  Value margin_at(const Value& zero, const Sides& sides, const Value& speed);

  Builder& code_;
  const StateMap& state_;
  Cell task_frame_;
  Purpose purpose_;
  std::unordered_map<Register, Motion> motions_;
  std::set<std::uint32_t> flows_;
  /// A moving value has gone through a variable or a choice, so any real may now be one.
  bool has_lost_track_ = false;
  bool is_opaque_ = false;
  bool is_sudden_ = false;
  bool has_compared_ = false;
};

}  // namespace sosie::engine
