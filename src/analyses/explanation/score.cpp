#include "analyses/explanation/score.hpp"

namespace sosie::explanation {
namespace {

bool meets(const Threshold& threshold, double value) {
  if (value == threshold.bound) {
    return threshold.relation == Op::greater_equal || threshold.relation == Op::less_equal;
  }
  return (value > threshold.bound) == threshold.is_lower_bound();
}

}  // namespace

bool Score::is_better_than(const Score& other) const {
  if (verdict != other.verdict) {
    return verdict > other.verdict;
  }
  return fails() && steps != other.steps ? steps > other.steps : margin > other.margin;
}

Score score_of(const localization::Objective& objective, std::span<const Outcome> outcomes) {
  const Outcome& outcome = outcomes.front();
  if (outcome.cut_off) {
    return {};
  }
  const Record record = objective.judge(outcomes, outcomes.size() > 1);
  const bool passes = objective.is_expectation()
                          ? meets(*objective.goals().front().threshold, outcome.value)
                          : record.passes > 0;
  const bool lacks_margin = outcomes.size() < objective.goals().size();
  return {passes ? Score::Verdict::passes : Score::Verdict::fails, outcome.steps,
          lacks_margin ? -infinity : record.margin};
}

}  // namespace sosie::explanation
