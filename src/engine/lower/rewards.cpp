#include "engine/lower/rewards.hpp"

#include "model/value_range.hpp"

namespace sosie::engine {

Range RewardWriter::tightened(const Range& range, const RewardItem& item) {
  // The builder's ranges ignore guards, so that of `n>0 : 1/n` has no end.
  constexpr double suspiciously_wide = 1e9;
  const Model& model = codegen_.model();
  if (model.scheduling() == Scheduling::ticks || model.is_timed() ||
      range.high - range.low < suspiciously_wide) {
    return range;
  }
  const auto [entry, is_new] = ranges_.try_emplace(&item);
  if (is_new) {
    entry->second = range_by_enumeration(model, item.guard, item.value).joined({0, 0});
  }
  return {std::max(range.low, entry->second.low), std::min(range.high, entry->second.high)};
}

const RewardWriter::Items& RewardWriter::items_for(const std::vector<RewardItem>& rewards,
                                                   const std::string* action) {
  const auto [entry, is_new] = indexes_.try_emplace(&rewards);
  ItemIndex& index = entry->second;
  if (is_new) {
    for (const RewardItem& item : rewards) {
      (item.on_transition ? index.of_actions[item.action] : index.of_states).push_back(&item);
    }
  }
  return action == nullptr ? index.of_states : index.of_actions[*action];
}

Value RewardWriter::reward_of(const std::vector<RewardItem>& rewards, const std::string* action) {
  Builder& code = codegen_.code();
  Value sum = code.real(0);
  for (const RewardItem* earning : items_for(rewards, action)) {
    const RewardItem& item = *earning;
    const EmitValue value = [&] { return codegen_.scalar(item.value); };
    Value earned =
        code.conditional(codegen_.scalar(item.guard), value, [&] { return code.real(0); });
    earned.range = tightened(earned.range, item);
    sum = code.compute(Op::add, sum, earned);
    code.require(code.is_within(sum, finite_reals),
                 {item.value.span, "a reward must be finite, but is {0}", FaultSite::Shown::real},
                 sum);
  }
  return sum;
}

}  // namespace sosie::engine
