// The monitors of goals that give a number for each run. The reward of a state is constant during a
// sojourn, so a sum grows by the reward times the part of the sojourn that lies in the goal's
// window, and by the rewards of transitions.

#include <algorithm>

#include "engine/lower/monitor.hpp"

namespace sosie::engine {
namespace {

/// Every int of UPPAAL has a range, and its default one says nothing about the model.
bool has_plain_int(const Expr& value) {
  const Range& range = value.type->range;
  const bool is_stored =
      value.as<expr::Literal>() == nullptr && value.as<expr::Operation>() == nullptr;
  return (is_stored && range.low == INT16_MIN && range.high == INT16_MAX) ||
         std::ranges::any_of(value.operands, has_plain_int);
}

class RewardMonitor : public Monitor {
 public:
  RewardMonitor(CodeGenerator& owner, const Measure& measured)
      : Monitor(owner), measure(measured) {}

 protected:
  Value reward(const std::string* action = nullptr) { return reward_of(measure.rewards, action); }

  const Measure& measure;
};

/// The state's reward at one time, or its highest or lowest up to then.
class ValueMonitor final : public RewardMonitor {
 public:
  ValueMonitor(CodeGenerator& owner, const Measure& measured)
      : RewardMonitor(owner, measured),
        extreme_(
            code.local(code.real(measure.kind == Measure::Kind::lowest ? infinity : -infinity))) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const auto current = [&] {
      const Value value = reward();
      range_ = value.range;
      return value;
    };
    if (measure.kind != Measure::Kind::instant) {
      const Op extreme = measure.kind == Measure::Kind::lowest ? Op::minimum : Op::maximum;
      code.when(measure.window.low == 0 ? code.truth(true) : passes(sojourn, measure.window.low),
                [&] { code.update(extreme_, extreme, current()); });
    }
    code.when(passes(sojourn, measure.window.high), [&] {
      settle(measure.kind == Measure::Kind::instant ? current() : code.get(extreme_));
    });
  }

  Value so_far() override {
    return measure.kind == Measure::Kind::highest ? code.get(extreme_) : code.real(-infinity);
  }

  Value when_trapped() override { return code.get(extreme_); }

  [[nodiscard]] GoalInfo info() const override {
    constexpr double widest_by_chance = 32'000;
    const bool rests_on_default =
        codegen.model().is_timed() && range_.high - range_.low > widest_by_chance &&
        std::ranges::any_of(measure.rewards, has_plain_int, &RewardItem::value);
    return {rests_on_default ? Range{} : range_};
  }

 private:
  Local extreme_;
  Range range_;
};

/// Rewards summed over a window, or until a target.
class SumMonitor final : public RewardMonitor {
 public:
  SumMonitor(CodeGenerator& owner, const Measure& measured)
      : RewardMonitor(owner, measured),
        sum_(code.local(code.real(0))),
        last_earned_(code.local(code.real(0))),
        earns_on_transitions_(std::ranges::any_of(measure.rewards, &RewardItem::on_transition)) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    if (measure.target) {
      code.when(codegen.scalar(*measure.target), [&] { settle(checked_sum(code.truth(false))); });
      if (!is_censored_by_end()) {
        code.when(sojourn.forever, [&] { settle(code.real(infinity)); });
      }
    }
    const Range& window = measure.window;
    const auto time = [&] {
      return is_censored_by_end() ? code.real(1) : overlap(sojourn, window.low, window.high);
    };
    Value rate = window.low == 0 ? reward() : reward_in_window(sojourn);
    state_range_ = rate.range;
    if (earns_on_transitions_ && !measure.target) {
      // A self-loop earns its reward again in every step.
      rate = code.compute(Op::add, rate,
                          code.select(sojourn.looping, code.get(last_earned_), code.real(0)));
    }
    if (!rate.is(0)) {
      // A reward of 0 for an infinite time adds 0, where IEEE arithmetic would give no number.
      const Value earns = window.high == infinity ? code.compute(Op::not_equal, rate, code.real(0))
                                                  : code.truth(true);
      const Value earned = code.compute(Op::multiply, rate, time());
      code.update(sum_, Op::add, code.select(earns, earned, code.real(0)));
    }
    if (!measure.target) {
      // The transition that ends the last step of the window still counts.
      const Value is_over = earns_on_transitions_ || window.high == infinity
                                ? passes(sojourn, window.high)
                                : reaches(sojourn, window.high);
      code.when(is_over, [&] { settle(checked_sum(code.truth(window.high == infinity))); });
    }
  }

  /// A chain that stops does so for good, while ticks end only because the model sets a last one.
  [[nodiscard]] bool is_censored_by_end() const override {
    return measure.target && codegen.model().scheduling() == Scheduling::ticks;
  }

  [[nodiscard]] bool watches_transitions() const override { return earns_on_transitions_; }

  void on_transition(const std::string& action) override {
    const Value earned = reward(&action);
    transition_range_ = transition_range_.joined(earned.range);
    code.set(last_earned_, earned);
    if (!earned.is(0)) {
      code.update(sum_, Op::add, earned);
    }
  }

  void on_arrival(const std::string& mark) override {
    const Value earned = reward(&mark);
    arrival_range_ = arrival_range_.joined(earned.range);
    if (!earned.is(0)) {
      code.update(last_earned_, Op::add, earned);
      code.update(sum_, Op::add, earned);
    }
  }

  Value so_far() override { return code.get(sum_); }

  [[nodiscard]] GoalInfo info() const override {
    const Range jumps{transition_range_.low + arrival_range_.low,
                      transition_range_.high + arrival_range_.high};
    const bool only_grows = state_range_.low >= 0 && jumps.low >= 0;
    const double length = measure.window.high - measure.window.low;
    const bool has_bounded_jumps = unit() == 1 || !earns_on_transitions_;
    const Range total{(state_range_.low + jumps.low) * length,
                      (state_range_.high + jumps.high) * length};
    if (has_bounded_jumps && total.bounded()) {
      return {total, nullptr, only_grows};
    }
    return {{only_grows ? 0 : -infinity, infinity}, nullptr, only_grows};
  }

  [[nodiscard]] bool needs_time() const override {
    return !is_unbounded() || !std::ranges::all_of(measure.rewards, &RewardItem::on_transition);
  }

  [[nodiscard]] bool is_unbounded() const override { return measure.window.high == infinity; }

  Value signature() override {
    return matters_if(measure.target ? codegen.scalar(*measure.target)
                                     : code.compute(Op::not_equal, reward(), code.real(0)));
  }

  Value transition_matters() override {
    return measure.target ? Value{}
                          : code.compute(Op::not_equal, code.get(last_earned_), code.real(0));
  }

  Value when_trapped() override { return measure.target ? code.real(infinity) : code.get(sum_); }

 private:
  /// Only earning for ever may make the sum infinite.
  Value checked_sum(const Value& may_be_infinite) {
    const Value sum = code.get(sum_);
    if (!measure.rewards.empty()) {
      code.require(
          code.either(may_be_infinite, code.is_within(sum, finite_reals)),
          {measure.rewards[0].value.span, "real overflow: the sum of these values is infinite"});
    }
    return sum;
  }

  /// Before the window the reward is not computed, so it cannot fail there.
  Value reward_in_window(const Sojourn& sojourn) {
    return code.conditional(
        passes(sojourn, measure.window.low), [&] { return reward(); },
        [&] { return code.real(0); });
  }

  Local sum_;
  Local last_earned_;
  bool earns_on_transitions_;
  Range state_range_;
  Range transition_range_{0, 0};
  /// At most one branch of a transition earns.
  Range arrival_range_{0, 0};
};

}  // namespace

std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Measure& measure,
                                    std::size_t /*goal*/) {
  if (measure.kind == Measure::Kind::cumulative || measure.kind == Measure::Kind::until_target) {
    return std::make_unique<SumMonitor>(codegen, measure);
  }
  return std::make_unique<ValueMonitor>(codegen, measure);
}

}  // namespace sosie::engine
