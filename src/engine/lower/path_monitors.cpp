// The monitors of goals that are true or false of a run. Each sees one sojourn after another, and
// settles its goal as soon as no continuation can change the verdict. Simple formulas need only a
// few registers, and nested ones go to a `PathEvaluator`.

#include "engine/lower/member_atoms.hpp"
#include "engine/lower/monitor.hpp"
#include "engine/runtime/services.hpp"
#include "engine/runtime/timed/slack.hpp"

namespace sosie::engine {
namespace {

/// `a U b` within a window, or its negation, where `a` and `b` are about one state.
class UntilMonitor final : public Monitor {
 public:
  UntilMonitor(CodeGenerator& owner, const PathFormula& until, bool negated)
      : Monitor(owner),
        holds_(until.operands[0].condition.value()),
        target_(until.operands[1].condition.value()),
        window_(until.window),
        negated_(negated) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    if (window_.low == 0 && window_.high >= 0) {
      code.when(codegen.scalar(target_), [&] { settle(outcome(true)); });
    } else if (window_.low > 0) {
      const Value opening = code.real(first_moment_of(window_.low, codegen.model()));
      const Value is_open = code.compute(Op::greater_equal, sojourn.start, opening);
      // With clocks, a state may last for no time at all.
      const Value is_due = passes(sojourn, window_.low);
      code.when(codegen.model().is_timed() ? code.either(is_open, is_due) : is_due, [&] {
        // If the window opens during this sojourn, `a` must hold for the part before it.
        code.when(codegen.scalar(target_), [&] {
          code.when(is_open, [&] { settle(outcome(true)); });
          code.when(codegen.scalar(holds_), [&] { settle(outcome(true)); });
        });
      });
    }
    const Value is_broken = code.negation(codegen.scalar(holds_));
    code.when(code.either(is_broken, passes(sojourn, window_.high)),
              [&] { settle(outcome(false)); });
  }

  [[nodiscard]] bool needs_time() const override { return window_.low > 0 || !is_unbounded(); }
  [[nodiscard]] bool is_unbounded() const override { return window_.high == infinity; }

  Value signature() override { return signature_of_until(holds_, target_); }

  Value when_trapped() override { return outcome(false); }

 private:
  Value outcome(bool reached) { return code.real(reached != negated_ ? 1 : 0); }

  const Expr& holds_;
  const Expr& target_;
  Range window_;
  bool negated_;
};

/// A condition on the initial state, or on the state after the first jump.
class StateMonitor final : public Monitor {
 public:
  StateMonitor(CodeGenerator& owner, const Expr& condition, Word step, bool negated)
      : Monitor(owner), condition_(condition), step_(step), negated_(negated) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const Value is_due = code.compute(Op::greater_equal, sojourn.steps, code.integer(step_));
    code.when(code.either(is_due, sojourn.forever), [&] {
      const Value holds = codegen.scalar(condition_);
      settle(code.compute(Op::to_real, negated_ ? code.negation(holds) : holds));
    });
  }

  [[nodiscard]] bool needs_time() const override { return false; }

 private:
  const Expr& condition_;
  Word step_;
  bool negated_;
};

/// The monitor of any other formula. The program notes when its atoms change, and a `PathEvaluator`
/// does the rest.
class NestedMonitor final : public Monitor {
 public:
  NestedMonitor(CodeGenerator& owner, const PathFormula& formula, std::size_t goal)
      : Monitor(owner),
        formula_(formula),
        goal_(code.integer(static_cast<Word>(goal))),
        atoms_(owner, formula, goal_),
        last_atoms_(code.local(code.integer(-1))),
        last_steps_(code.local(code.integer(-1))),
        next_evaluation_(code.local(code.integer(0))) {
    if (codegen.model().is_timed()) {
      steps_before_ = code.local(code.integer(-1));
    }
  }

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const Value atoms = signature();
    const Value last_steps = code.get(last_steps_);
    const Value start = start_of(sojourn);
    const Value has_jumped = has_next_jump(formula_)
                                 ? code.compute(Op::not_equal, sojourn.steps, last_steps)
                                 : code.compute(Op::less, last_steps, code.integer(0));
    code.when(code.either(has_jumped, code.compute(Op::not_equal, atoms, code.get(last_atoms_))),
              [&] {
                code.set(last_atoms_, atoms);
                code.set(last_steps_, sojourn.steps);
                const Value is_first = code.compute(Op::less, last_steps, code.integer(0));
                code.when(is_first, [&] { code.service(services::begin_path, {goal_}); });
                code.service(services::note_atoms, {goal_, start, atoms, has_jumped});
              });
    atoms_.note(sojourn);
    // An evaluation reads the whole run so far, so evaluations become rarer as it grows.
    const Value is_due = code.compute(Op::greater_equal, sojourn.steps, code.get(next_evaluation_));
    code.when(code.either(is_due, passes(sojourn, horizon_of(formula_))), [&] {
      const Value verdict = code.service(services::evaluate_path, {goal_, sojourn.end});
      code.when(code.compute(Op::not_equal, verdict, code.integer(services::no_verdict)),
                [&] { settle(code.compute(Op::to_real, verdict)); });
      Value wait = code.compute(Op::quotient, sojourn.steps, code.integer(2));
      if (has_for_all(formula_)) {
        // Evaluating a member costs more than this many of its ticks.
        constexpr Word least_wait = 10;
        wait = code.compute(Op::maximum, wait, code.integer(least_wait));
      }
      const Value later = code.compute(Op::add, sojourn.steps, wait);
      code.set(next_evaluation_, code.compute(Op::minimum, later, code.load({cells::max_steps})));
    });
  }

  [[nodiscard]] GoalInfo info() const override { return {{0, 1}, &formula_}; }
  [[nodiscard]] bool is_unbounded() const override { return horizon_of(formula_) == infinity; }

  [[nodiscard]] std::vector<const Expr*> needing_previous(const Property& /*goal*/) const override {
    return atoms_.outer_conditions();
  }

  Value signature() override { return atoms_.outer_atoms(); }

  Value when_trapped() override {
    return code.compute(Op::to_real,
                        code.service(services::evaluate_path, {goal_, code.real(infinity)}));
  }

 private:
  /// The evaluator lets a state reach a little beyond its end, since it still holds at the moment
  /// of the transition. But `x < 5` does not hold at 5, so a change that is due to the clocks is
  /// noted early.
  Value start_of(const Sojourn& sojourn) {
    if (!codegen.model().is_timed()) {
      return sojourn.start;
    }
    const Value has_turned = code.compute(Op::equal, sojourn.steps, code.get(steps_before_));
    const Value early =
        code.compute(Op::multiply, sojourn.start, code.real(1 - 2 * relative_slack));
    const Value start = code.select(has_turned, early, sojourn.start);
    code.set(steps_before_, sojourn.steps);
    return start;
  }

  const PathFormula& formula_;
  Value goal_;
  MemberAtoms atoms_;
  Local last_atoms_;
  Local last_steps_;
  Local next_evaluation_;
  Local steps_before_ = {};
};

class ShareMonitor final : public Monitor {
 public:
  ShareMonitor(CodeGenerator& owner, const Share& share)
      : Monitor(owner),
        share_(share),
        held_(code.local(code.real(0))),
        missed_(code.local(code.real(0))) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const double limit = share_.window.high + unit();
    const double length = limit - share_.window.low;
    // 0.07 * 100 is 7.000000000000001, which must not round up to 8.
    constexpr double rounding = 1e-12;
    const double needed =
        unit() == 0 ? share_.share * length : std::ceil(share_.share * length * (1 - rounding));

    code.when(passes(sojourn, share_.window.low), [&] {
      const Value time = overlap(sojourn, share_.window.low, limit);
      const Value holds = codegen.scalar(share_.condition);
      code.update(held_, Op::add, code.select(holds, time, code.real(0)));
      code.update(missed_, Op::add, code.select(holds, code.real(0), time));
    });
    const Value has_enough = code.compute(Op::greater_equal, code.get(held_), code.real(needed));
    code.when(has_enough, [&] { settle(code.real(1)); });
    code.when(code.compute(Op::greater, code.get(missed_), code.real(length - needed)),
              [&] { settle(code.real(0)); });
    code.when(reaches(sojourn, limit), [&] { settle(code.real(1)); });
  }

 private:
  const Share& share_;
  Local held_;
  Local missed_;
};

class DurationMonitor final : public Monitor {
 public:
  DurationMonitor(CodeGenerator& owner, const Duration& duration)
      : Monitor(owner), duration_(duration), since_(code.local(code.real(0))) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const double limit = duration_.until + unit();
    const Value holds = codegen.scalar(duration_.condition);
    const Value since = code.select(holds, code.get(since_), sojourn.end);
    code.set(since_, since);
    const Value last = code.compute(Op::minimum, sojourn.end, code.real(limit));
    const Value is_long = code.compute(Op::greater_equal, code.compute(Op::subtract, last, since),
                                       code.real(duration_.length));
    code.when(code.both(holds, is_long), [&] { settle(code.real(1)); });
    code.when(reaches(sojourn, limit), [&] { settle(code.real(0)); });
  }

  [[nodiscard]] bool is_unbounded() const override { return duration_.until == infinity; }
  Value signature() override { return matters_if(codegen.scalar(duration_.condition)); }

 private:
  const Duration& duration_;
  Local since_;  ///< when the condition last began to hold
};

}  // namespace

std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const PathFormula& formula,
                                    std::size_t goal) {
  const bool negated = formula.kind == PathFormula::Kind::negation;
  const PathFormula& top = negated ? formula.operands[0] : formula;
  if (top.condition) {
    return std::make_unique<StateMonitor>(codegen, *top.condition, 0, negated);
  }
  if (top.kind == PathFormula::Kind::next_jump && top.operands[0].condition) {
    return std::make_unique<StateMonitor>(codegen, top.operands[0].condition.value(), 1, negated);
  }
  if (!top.costs.empty()) {
    return cost_monitor_of(codegen, top, negated);
  }
  if (top.kind == PathFormula::Kind::until && top.operands[0].condition &&
      top.operands[1].condition) {
    return std::make_unique<UntilMonitor>(codegen, top, negated);
  }
  return std::make_unique<NestedMonitor>(codegen, formula, goal);
}

std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Share& share,
                                    std::size_t /*goal*/) {
  return std::make_unique<ShareMonitor>(codegen, share);
}

std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Duration& duration,
                                    std::size_t /*goal*/) {
  return std::make_unique<DurationMonitor>(codegen, duration);
}

}  // namespace sosie::engine
