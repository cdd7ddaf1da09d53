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

Score score_of(const localization::Objective& objective, std::span<const Outcome> outcomes) {
  const Outcome& outcome = outcomes.front();
  if (outcome.cut_off) {
    return {};
  }
  const Record record = objective.judge(outcomes, outcomes.size() > 1);
  const bool passes = objective.is_expectation()
                          ? meets(*objective.goals().front().threshold, outcome.value)
                          : record.passes > 0;
  return {passes ? Score::Verdict::passes : Score::Verdict::fails, record.margin,
          record.time_margin};
}

}  // namespace sosie::explanation
