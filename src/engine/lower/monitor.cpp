#include "engine/lower/monitor.hpp"

#include "engine/runtime/timed/slack.hpp"

#include "engine/successors/trap_search.hpp"
#include "model/value_range.hpp"

namespace sosie::engine {

Value Monitor::matters_if(const Value& condition, const Value& otherwise) {
  return code.select(condition, code.integer(signature::matters), otherwise);
}

Value Monitor::passes(const Sojourn& sojourn, double time) {
  return time == infinity ? sojourn.forever
                          : code.compute(Op::greater, sojourn.end,
                                         code.real(last_moment_of(time, codegen.model())));
}

double last_moment_of(double time, const Model& model) {
  return model.is_timed() ? time + 1.5 * slack_at(time) : time;
}

double first_moment_of(double time, const Model& model) {
  return time - (last_moment_of(time, model) - time);
}

Value Monitor::reaches(const Sojourn& sojourn, double time) {
  return code.compute(Op::greater_equal, sojourn.end, code.real(time));
}

Value Monitor::overlap(const Sojourn& sojourn, double from, double limit) {
  const Value last = code.compute(Op::minimum, sojourn.end, code.real(limit));
  if (from == 0) {
    return code.compute(Op::subtract, last, sojourn.start);
  }
  const Value first = code.compute(Op::maximum, sojourn.start, code.real(from));
  return code.compute(Op::maximum, code.compute(Op::subtract, last, first), code.real(0));
}

Value Monitor::signature_of_until(const Expr& holds, const Expr& target) {
  const Value is_reached = codegen.scalar(target);
  return matters_if(is_reached, code.select(codegen.scalar(holds), code.integer(signature::open),
                                            code.integer(signature::fails)));
}

Range Monitor::tightened(const Range& range, const RewardItem& item) {
  // The builder's ranges ignore guards, so that of `n>0 : 1/n` has no end.
  constexpr double suspiciously_wide = 1e9;
  const Model& model = codegen.model();
  if (model.scheduling() == Scheduling::ticks || model.is_timed() ||
      range.high - range.low < suspiciously_wide) {
    return range;
  }
  const auto [entry, is_new] = reward_ranges_.try_emplace(&item);
  if (is_new) {
    entry->second = range_by_enumeration(model, item.guard, item.value).joined({0, 0});
  }
  return {std::max(range.low, entry->second.low), std::min(range.high, entry->second.high)};
}

Value Monitor::reward_of(const std::vector<RewardItem>& rewards, const std::string* action) {
  Value sum = code.real(0);
  for (const RewardItem& item : rewards) {
    if (item.on_transition != (action != nullptr) ||
        (action != nullptr && item.action != *action)) {
      continue;
    }
    const EmitValue value = [&] { return codegen.scalar(item.value); };
    Value earned =
        code.conditional(codegen.scalar(item.guard), value, [&] { return code.real(0); });
    earned.range = tightened(earned.range, item);
    sum = code.compute(Op::add, sum, earned);
    code.require(code.is_within(sum, finite_reals),
                 {item.value.span, "a reward must be finite, but is {0}", FaultSite::Shown::real},
                 sum);
  }
  return sum;
}

}  // namespace sosie::engine
