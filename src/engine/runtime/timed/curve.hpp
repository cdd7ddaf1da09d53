#pragma once

#include <array>
#include <vector>

#include "engine/runtime/timed/caller.hpp"

namespace sosie::engine {

/// No curve is followed further than this.
constexpr double end_of_time = 1e18;

/// The solution of one system of differential equations, for as long as no transition changes it.
/// It is worked out as far ahead as someone asks, in steps that do not depend on who does.
class Curve {
 public:
  Curve(const Pace& pace, const Task& rates, const Caller& caller);

  void reset();
  /// Starts a new solution from what the clocks have now.
  void restart(double now);
  /// Makes the clocks' cells tell their values and rates at this time.
  void show(double time) {
    if (time != shown_ && !ends_.empty()) {
      interpolate(time);
    }
  }

  /// The end of a step that goes beyond `now`; or, if it is broken, of the last.
  double cover(double now);
  /// Whether the solution has left the numbers at the end of its last step.
  [[nodiscard]] bool is_broken() const { return is_broken_; }
  /// The next of a few moments in each step. Infinite if there is none.
  double sample_after(double time);

 private:
  static constexpr std::size_t stages = 7;
  /// Of the polynomial of one clock in one step.
  static constexpr std::size_t terms = 5;

  void evaluate(double time, const std::vector<double>& values, std::vector<double>& rates);
  /// The error of a step from the last end, as a share of what is allowed.
  double try_step(double length);
  void keep_step(double length);
  void extend();
  /// The position in `ends_` of the start of the step that has this time.
  std::size_t step_at(double time);
  void interpolate(double time);

  const Pace& pace_;
  const Task& task_;
  const Caller& caller_;
  std::vector<double> ends_;  ///< the start, and the end of each step
  std::vector<double> polynomials_;
  std::vector<double> last_;  ///< the values at the last end
  std::vector<double> trial_;
  std::array<std::vector<double>, stages> slopes_;
  double length_ = 0;  ///< of the next step
  double shown_ = 0;
  bool is_broken_ = false;
};

}  // namespace sosie::engine
