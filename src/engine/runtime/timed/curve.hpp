#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "engine/runtime/archive.hpp"
#include "engine/runtime/timed/caller.hpp"

namespace sosie::engine {

/// No curve is followed further than this.
constexpr double end_of_time = 1e18;

/// Gives the next point of a grid that has one every 1/128 up to the time 128, and 8,192 in each
/// later doubling. The grid is fixed, so that what is found does not depend on where a search has
/// begun.
double grid_after(double time);

/// The solution of one system of differential equations, for as long as no transition changes it.
/// It is worked out as far ahead as it is needed, in steps that do not depend on the caller.
class Curve {
 public:
  Curve(const RateGroup& rate_group, const Task& rates, const Caller& caller);

  void reset();
  /// Starts a new solution from what the clocks have now.
  void restart(double now);
  /// Makes the clocks' cells tell their values and rates at this time.
  void show(double time) {
    if (time != shown_ && !ends_.empty()) {
      interpolate(time);
    }
  }

  /// The value of one of its clocks at a time that is covered, without changing any cell. It is
  /// empty if the clock's cells already tell that value.
  [[nodiscard]] std::optional<double> value_at(Cell clock, double time) const;
  void transfer(Archive& archive);

  /// Solves beyond `now`, and gives the end of that step. If the solution has broken off, it gives
  /// the end of the last step.
  double cover(double now);
  /// It is infinite, unless a step has given a value that is not finite or has met a fault.
  [[nodiscard]] double known_end() const { return is_broken_ ? ends_.back() : infinity; }
  /// Whether it has broken off because its steps gained next to no time.
  [[nodiscard]] bool is_stuck() const { return tiny_steps_ >= most_tiny_steps; }
  /// Throws the fault at which it has broken off, if it was one.
  void repeat_fault();
  /// Gives the next of a few evenly spaced moments in each step, or infinity if there is none.
  double sample_after(double time);

 private:
  /// Passing one jump of a rate takes some dozens of tiny steps, so this many mean that it is
  /// stuck.
  static constexpr int most_tiny_steps = 100'000;
  static constexpr std::size_t stages = 7;
  /// The number of terms in the polynomial of one clock in one step.
  static constexpr std::size_t terms = 5;

  /// What the comparisons in the rates have said about one moment.
  struct Regime {
    double next = infinity;
    double stable_until = infinity;
    Word signature = 0;
  };

  Regime evaluate(double time, const std::vector<double>& values, std::vector<double>& rates);
  /// A jump in a rate is passed with a step this short, whatever its error seems to be.
  [[nodiscard]] double shortest_step() const { return 64 * slack_at(ends_.back()); }
  /// No step may be longer than this, or it could pass over a change of a rate.
  [[nodiscard]] double longest_step() const;
  /// Tries a step from the last end, and gives its error as a share of what is allowed.
  double try_step(double length);
  /// Like `try_step`, but the error is infinite if a rate meets a fault, which the run may never
  /// reach.
  double try_step_ahead(double length);
  void keep_step(double length);
  void extend();
  /// The position in `ends_` of the start of the step that has this time.
  std::size_t step_at(double time);
  /// Like `step_at`, but it looks only at the steps that have been worked out.
  [[nodiscard]] std::size_t known_step_at(double time) const;
  /// The value and the rate of the clock at this position, at a time in this step.
  [[nodiscard]] std::pair<double, double> point_at(std::size_t step, std::size_t clock,
                                                   double time) const;
  void interpolate(double time);

  const RateGroup& rate_group_;
  const Task& task_;
  const Caller& caller_;
  std::vector<double> ends_;  ///< the start, and the end of each step
  std::vector<double> polynomials_;
  std::vector<double> last_;  ///< the values at the last end
  std::vector<double> trial_;
  std::array<std::vector<double>, stages> slopes_;
  Regime regime_;  ///< at the last end
  Regime trial_regime_;
  bool trial_has_turned_ = false;
  double length_ = 0;  ///< the length of the next step
  double shown_ = 0;
  int tiny_steps_ = 0;  ///< how many of the last steps were tiny
  bool is_broken_ = false;
};

}  // namespace sosie::engine
