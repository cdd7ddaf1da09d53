#pragma once

#include "engine/lower/monitor.hpp"

namespace sosie::engine {

/// Fuses everything that an observation asks for into a step loop: the goals' monitors, the
/// watched values, the step limit and the check for a request to stop. It is constructed where the
/// run starts.
class Observer final : public TransitionListener {
 public:
  enum class Purpose : std::uint8_t { run, successors };

  Observer(CodeGenerator& codegen, const Observation& observation, Purpose purpose = Purpose::run);

  [[nodiscard]] bool needs_time() const;
  /// Whether the program asks a `TrapSearch` about its runs.
  [[nodiscard]] bool searches_traps() const;
  /// It is valid once all code is written.
  [[nodiscard]] std::vector<GoalInfo> goals() const;

  /// Ends the run if nothing is left to find out. Where a sojourn may be shown in part before it is
  /// shown whole, `is_reported` is the cell that remembers whether its row has been reported.
  void observe(const Sojourn& sojourn, const std::optional<Address>& is_reported = {});
  /// Writes what each open goal has reached so far to its cells.
  void record_open_goals(const Value& steps);
  /// Computes the importance as a real. It is empty if the observation has none.
  EmitValue importance();
  /// Writes `body`, which computes the importance, and then updates its `previous` values.
  void with_previous_of_importance(const Value& steps, const Emit& body) {
    with_previous_values(previous_of_importance_, steps, body);
  }
  /// At regular steps, ends the run at the step limit or if it is asked to stop. In a
  /// Markov chain, also settles the goals for which the run is trapped.
  /// `show_state` is written before a search for traps, if the variables are not in their cells.
  void review(const Value& steps, const Emit& show_state = [] {});
  Value is_review_due(const Value& steps);
  void on_transition(const std::string& action) override {
    notify_monitors(&Monitor::on_transition, action);
  }
  void on_arrival(const std::string& mark) override { notify_monitors(&Monitor::on_arrival, mark); }

  /// These write the goals' signatures in a successor program, before and after a transition.
  void sign_state();
  void sign_transition();

 private:
  /// The `previous` nodes of a goal or of the watches, outer ones first.
  using PreviousNodes = std::vector<const Expr*>;

  void find_previous(const Expr& root, PreviousNodes& nodes);
  void with_previous_values(const PreviousNodes& nodes, const Value& steps, const Emit& body);
  Value usual_interval();
  void schedule_review(const Value& steps, const Value& interval);
  /// Settles the goals for which the run is trapped, and gives the steps until the next review.
  Value search_for_trap(const Value& steps);
  Value is_open(std::size_t goal);
  void for_each_open(const Value& steps,
                     const std::function<void(std::size_t, const Settle&)>& body);
  void notify_monitors(void (Monitor::*notify)(const std::string&), const std::string& name);
  void report_row(const Sojourn& sojourn);
  /// Ends the run, and leaves the open goals as far as they have got.
  void cut_off(const Value& steps);
  void settle_trapped(const Value& steps);

  CodeGenerator& codegen_;
  Builder& code_;
  const Observation& observation_;
  Purpose purpose_;
  Local next_review_;
  Address row_;
  std::vector<std::unique_ptr<Monitor>> monitors_;
  std::vector<PreviousNodes> previous_of_goals_;
  PreviousNodes previous_of_watches_;
  PreviousNodes previous_of_importance_;
};

/// Computes an importance as a real. Throws `InputError` unless it is a number or a truth value.
Value importance_of(CodeGenerator& codegen, const Expr& expression);

}  // namespace sosie::engine
