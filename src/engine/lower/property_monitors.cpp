// Monitors that wrap those of a property's subject: one ends the run at a limit, and one compares
// the subject with another on the same run.

#include "engine/lower/monitor.hpp"

namespace sosie::engine {
namespace {

class LimitMonitor final : public Monitor {
 public:
  LimitMonitor(CodeGenerator& owner, std::unique_ptr<Monitor> inner, const Limit& limit)
      : Monitor(owner), inner_(std::move(inner)), limit_(limit) {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    const auto end = [&] { settle(inner_->when_trapped()); };
    if (limit_.within) {
      code.when(code.negation(codegen.scalar(*limit_.within)), end);
    }
    inner_->observe(sojourn, settle);
    if (limit_.transitions) {
      const Value is_last =
          code.compute(Op::greater_equal, sojourn.steps, code.integer(*limit_.transitions));
      code.when(code.both(is_last, code.negation(sojourn.is_partial)), end);
    }
  }

  Value so_far() override { return inner_->so_far(); }
  [[nodiscard]] GoalInfo info() const override { return inner_->info(); }

 private:
  std::unique_ptr<Monitor> inner_;
  const Limit& limit_;
};

/// Both sides are decided on the same run, so the randomness that they share cancels in their
/// difference.
class ComparisonMonitor final : public Monitor {
 public:
  ComparisonMonitor(CodeGenerator& owner, std::unique_ptr<Monitor> own,
                    std::unique_ptr<Monitor> rival)
      : Monitor(owner),
        sides_{{{std::move(own), code.local(code.real(open))},
                {std::move(rival), code.local(code.real(open))}}} {}

  void observe(const Sojourn& sojourn, const Settle& settle) override {
    for (const Side& side : sides_) {
      const Label done = code.label();
      code.jump_unless(is_open(side), done);
      side.monitor->observe(sojourn, [&](const Value& outcome) {
        code.set(side.outcome, outcome);
        code.jump(done);
      });
      code.place(done);
    }
    const Value own_is_open = is_open(sides_[0]);
    code.when(code.negation(code.either(own_is_open, is_open(sides_[1]))), [&] {
      const Value own = code.get(sides_[0].outcome);
      settle(code.compute(Op::subtract, own, code.get(sides_[1].outcome)));
    });
  }

  Value so_far() override { return code.real(-1); }
  [[nodiscard]] GoalInfo info() const override { return {{-1, 1}}; }

 private:
  static constexpr double open = -1;

  struct Side {
    std::unique_ptr<Monitor> monitor;
    Local outcome;
  };

  Value is_open(const Side& side) {
    return code.compute(Op::equal, code.get(side.outcome), code.real(open));
  }

  std::array<Side, 2> sides_;
};

}  // namespace

std::unique_ptr<Monitor> monitor_of(CodeGenerator& codegen, const Property& property,
                                    std::size_t goal) {
  std::unique_ptr<Monitor> monitor = std::visit(
      [&](const auto& subject) { return monitor_of(codegen, subject, goal); }, property.subject);
  if (property.limit.within || property.limit.transitions) {
    monitor = std::make_unique<LimitMonitor>(codegen, std::move(monitor), property.limit);
  }
  if (property.is_comparison()) {
    return std::make_unique<ComparisonMonitor>(
        codegen, std::move(monitor), monitor_of(codegen, property.compared_with.front(), goal));
  }
  return monitor;
}

}  // namespace sosie::engine
