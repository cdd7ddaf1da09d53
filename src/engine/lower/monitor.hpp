#pragma once

#include <memory>

#include "engine/lower/code_generator.hpp"
#include "engine/lower/lower.hpp"
#include "engine/lower/rewards.hpp"

namespace sosie::engine {

/// The sojourn of a run in one state: from `start` up to, not including, `end`. In discrete time a
/// sojourn lasts 1, so one monitor serves ticks, steps and continuous time.
struct Sojourn {
  Value start;
  Value end;  ///< infinite if the state lasts for ever
  Value forever;
  Value looping;  ///< it lasts for ever by repeating the transition that led to it
  Value steps;
  /// The run pauses at `end`, and the state lasts longer.
  Value is_partial = {};
};

/// Writes the code that records a goal's outcome and leaves its monitor.
using Settle = std::function<void(const Value& outcome)>;

/// Writes the code that decides one goal while a run goes on. It is constructed where the run
/// starts, which is where it sets up its variables.
class Monitor {
 public:
  explicit Monitor(CodeGenerator& owner) : codegen(owner), code(owner.code()), rewards_(owner) {}
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  virtual ~Monitor() = default;

  virtual void observe(const Sojourn& sojourn, const Settle& settle) = 0;
  [[nodiscard]] virtual bool watches_transitions() const { return false; }
  /// If it watches transitions, this is called before one changes the state.
  virtual void on_transition(const std::string& /*action*/) {}
  /// It is called after a transition, with the `arrival_of` of its action.
  virtual void on_arrival(const std::string& /*mark*/) {}
  /// The value that the goal has reached in a run that is cut off or paused.
  virtual Value so_far() { return code.real(0); }
  /// Whether a run that ends may leave the goal open, and so cut it off.
  [[nodiscard]] virtual bool is_censored_by_end() const { return false; }
  /// It is valid once all code is written.
  [[nodiscard]] virtual GoalInfo info() const { return {}; }
  /// Of the expressions of its goal, those whose `previous` values the observer must keep.
  [[nodiscard]] virtual std::vector<const Expr*> needing_previous(const Property& goal) const {
    return expressions_of(goal);
  }
  /// Whether `observe` reads the sojourn's times.
  [[nodiscard]] virtual bool needs_time() const { return true; }

  /// Whether a run may go on for ever without deciding the goal. If so, `signature` tells an
  /// `TrapSearch` what a state means, and `when_trapped` is the outcome once nothing more can
  /// matter or count.
  [[nodiscard]] virtual bool is_unbounded() const { return false; }
  virtual Value signature() { return {}; }
  virtual Value when_trapped() { return code.real(0); }
  /// After `on_transition`, this tells whether the transition matters whatever state it leads to.
  virtual Value transition_matters() { return {}; }

 protected:
  /// Gives `signature::matters` if the condition holds, or else `otherwise`.
  Value matters_if(const Value& condition, const Value& otherwise = {});
  Value signature_of_until(const Expr& holds, const Expr& target);
  /// The first tells whether the sojourn lasts beyond `time`, and the second whether it lasts until
  /// then.
  Value passes(const Sojourn& sojourn, double time);
  Value reaches(const Sojourn& sojourn, double time);
  /// How much of the sojourn lies in the window from `from` up to `limit`.
  Value overlap(const Sojourn& sojourn, double from, double limit);
  Value reward_of(const std::vector<RewardItem>& rewards, const std::string* action = nullptr) {
    return rewards_.reward_of(rewards, action);
  }
  /// The length of one step: 1 in discrete time, and otherwise 0.
  [[nodiscard]] double unit() const { return codegen.model().is_discrete() ? 1 : 0; }

  CodeGenerator& codegen;
  Builder& code;

 private:
  RewardWriter rewards_;
};

/// Writes `body`, and then moves these `previous` nodes on to the current state. Outer nodes come
/// first, and each must have its place in the code generator.
void with_previous_values(CodeGenerator& codegen, const std::vector<const Expr*>& nodes,
                          const Value& is_first, const Emit& body);

/// With clocks, rounding may move an event a little. These give the latest and the earliest moment
/// that still count as this time.
double last_moment_of(double time, const Model& model);
double first_moment_of(double time, const Model& model);

std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Property& property,
                                    std::size_t goal);
std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const PathFormula& formula,
                                    std::size_t goal);
/// Makes the monitor of an `until` that has costs.
std::unique_ptr<Monitor> cost_monitor_of(CodeGenerator& codegen, const PathFormula& until,
                                         bool negated);
std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Share& share, std::size_t goal);
std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Duration& duration,
                                    std::size_t goal);
std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Measure& measure,
                                    std::size_t goal);

}  // namespace sosie::engine
