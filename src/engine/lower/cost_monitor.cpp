// The monitor of a cost-bounded until: `a U b` with bounds on what the run has earned. During a
// sojourn each cost grows at a steady rate, so each is within its bounds for one interval of the
// sojourn, and the target counts where all those intervals meet. Time is one more such cost.

#include "engine/lower/monitor.hpp"

namespace sosie::engine {
namespace {

class CostMonitor final : public Monitor {
 public:
  CostMonitor(CodeGenerator& owner, const PathFormula& until, bool negated)
      : Monitor(owner),
        holds_(until.operands[0].condition.value()),
        target_(until.operands[1].condition.value()),
        window_(until.window),
        negated_(negated) {
    for (const CostBound& bound : until.costs) {
      costs_.push_back({&bound, code.local(code.real(0)), code.local(code.real(0))});
    }
  }

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const Value length = code.compute(Op::subtract, sojourn.end, sojourn.start);
    Value opens = code.compute(Op::maximum, code.real(0),
                               code.compute(Op::subtract, code.real(window_.low), sojourn.start));
    Value closes = code.compute(Op::subtract, code.real(window_.high), sojourn.start);
    std::vector<Value> rates;
    rates.reserve(costs_.size());
    for (const Cost& cost : costs_) {
      // A self-loop earns its reward again in every step.
      const Value rate = rates.emplace_back(
          code.compute(Op::add, checked(reward_of(cost.bound->rewards), cost),
                       code.select(sojourn.looping, code.get(cost.last), code.real(0))));
      opens =
          code.compute(Op::maximum, opens, time_to(cost.bound->range.low, cost, rate, -infinity));
      closes =
          code.compute(Op::minimum, closes, time_to(cost.bound->range.high, cost, rate, infinity));
    }
    if (unit() == 1) {
      opens = in_whole_steps(opens);
    }
    const Value holds = codegen.scalar(holds_);
    const Value is_met = code.both(code.compute(Op::less, opens, length),
                                   code.compute(Op::less_equal, opens, closes));
    const Value can_wait = code.either(holds, code.compute(Op::equal, opens, code.real(0)));
    code.when(code.both(is_met, can_wait),
              [&] { code.when(codegen.scalar(target_), [&] { settle(outcome(true)); }); });
    const Value is_over = code.either(sojourn.forever, code.compute(Op::less, closes, length));
    code.when(code.either(code.negation(holds), is_over), [&] { settle(outcome(false)); });
    for (std::size_t at = 0; at < costs_.size(); ++at) {
      code.update(costs_[at].sum, Op::add, code.compute(Op::multiply, rates[at], length));
    }
  }

  [[nodiscard]] bool watches_transitions() const override { return true; }

  void on_transition(const std::string& action) override {
    for (const Cost& cost : costs_) {
      code.set(cost.last, code.real(0));
    }
    on_arrival(action);
  }

  void on_arrival(const std::string& mark) override {
    for (const Cost& cost : costs_) {
      // A branch may take back some of what its action has earned.
      if (const Value earned = reward_of(cost.bound->rewards, &mark); !earned.is(0)) {
        code.update(cost.sum, Op::add, earned);
        code.set(cost.last, checked(code.compute(Op::add, code.get(cost.last), earned), cost));
      }
    }
  }

  [[nodiscard]] bool is_unbounded() const override { return window_.high == infinity; }

  Value signature() override { return signature_of_until(holds_, target_); }

  Value when_trapped() override { return outcome(false); }

 private:
  struct Cost {
    const CostBound* bound = nullptr;
    Local sum;
    Local last;  ///< what the last transition has earned
  };

  Value outcome(bool reached) { return code.real(reached != negated_ ? 1 : 0); }

  Value checked(const Value& earned, const Cost& cost) {
    if (!cost.bound->rewards.empty()) {
      code.require(code.compute(Op::greater_equal, earned, code.real(0)),
                   {cost.bound->rewards[0].value.span,
                    "a reward in a bound must not be negative, but is {0}", FaultSite::Shown::real},
                   earned);
    }
    return earned;
  }

  /// Gives the time from the start of the sojourn until the cost reaches this level, which is
  /// negative if it has passed it. The result is `if_there` for a cost that stands still at just
  /// this level.
  Value time_to(double level, const Cost& cost, const Value& rate, double if_there) {
    const Value gap = code.compute(Op::subtract, code.real(level), code.get(cost.sum));
    const Value stands_there = code.both(code.compute(Op::equal, gap, code.real(0)),
                                         code.compute(Op::equal, rate, code.real(0)));
    return code.select(stands_there, code.real(if_there),
                       code.compute(Op::divide, gap, code.compute(Op::absolute, rate)));
  }

  Value in_whole_steps(const Value& time) {
    constexpr double longest = 1e15;
    const Value whole = code.compute(Op::ceil, code.compute(Op::minimum, time, code.real(longest)));
    return code.compute(Op::maximum, time, code.compute(Op::to_real, whole));
  }

  const Expr& holds_;
  const Expr& target_;
  Range window_;
  bool negated_;
  std::vector<Cost> costs_;
};

}  // namespace

std::unique_ptr<Monitor> cost_monitor_of(CodeGenerator& codegen, const PathFormula& until,
                                         bool negated) {
  return std::make_unique<CostMonitor>(codegen, until, negated);
}

}  // namespace sosie::engine
