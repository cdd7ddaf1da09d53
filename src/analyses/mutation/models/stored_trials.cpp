#include "analyses/mutation/models/stored_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/stable_hash.hpp"

namespace sosie::mutation {
namespace {

/// Names the statistical test behind a trial's p-values, as part of its key. Released stores use
/// the plain names `paired` and `unpaired`, so those are kept for the cases whose p-values are the
/// same as there.
std::string name_of_test(const Baseline& baseline) {
  const StatisticalCriterion& criterion = baseline.criterion;
  const bool has_numbers = std::ranges::count(baseline.is_pass_or_fail, false) > 0;
  std::string name = criterion.is_paired ? "paired" : "unpaired";
  if (criterion.is_paired && has_numbers) {
    name += ", by betting";
  }
  if (criterion.reference_runs() > 0) {
    name += fmt::format(", with {} reference runs", criterion.reference_runs());
  }
  if (criterion.tests_timeouts) {
    name += ", with timeouts";
  }
  return name;
}

std::string name_of_stopping_rule(const Baseline& baseline) {
  std::string name =
      fmt::format("stops below {}", baseline.criterion.stopping_level(baseline.comparisons));
  for (const auto& [outcome, is_more_better] : baseline.outcomes) {
    name += is_more_better ? fmt::format(", {}", *is_more_better) : ", either";
  }
  return name;
}

Trial stored_under(const std::string& key, Session& session) {
  const std::optional<std::string> stored = session.recall(key);
  return (stored ? decoded_trial(*stored) : std::nullopt).value_or(Trial{});
}

}  // namespace

TrialSlot::Keys::Keys(std::string key, const Baseline& baseline)
    : plain(std::move(key)),
      with_level(stable_hash_of(
          plain, fmt::format("{}", baseline.criterion.level(baseline.comparisons)))) {}

TrialSlot::TrialSlot(const std::string& test, const std::string& mutant, const Baseline& baseline,
                     bool may_stop)
    : tests_timeouts_(baseline.criterion.tests_timeouts),
      without_looks_(stable_hash_of(test, mutant, name_of_test(baseline)), baseline),
      own_(without_looks_) {
  if (baseline.criterion.stops_early) {
    const std::string rule = may_stop ? name_of_stopping_rule(baseline) : "never stops";
    own_ = {stable_hash_of(without_looks_.plain, rule), baseline};
  }
}

Trial TrialSlot::trial_under(const Keys& keys, Session& session) {
  // Released stores also hold ends under this key that must not be reused: `unfit` for a chain that
  // fails, and `timed_out` after a single run.
  Trial trial = stored_under(keys.plain, session);
  if (trial.end == Trial::End::compared || trial.end == Trial::End::failed) {
    return trial;
  }
  return stored_under(keys.with_level, session);
}

Trial TrialSlot::recall(Session& session) const {
  Trial trial = trial_under(own_, session);
  if (trial.end != Trial::End::not_run || own_.plain == without_looks_.plain) {
    return trial;
  }
  return trial_under(without_looks_, session);
}

void TrialSlot::keep(const Trial& trial, Session& session) const {
  const bool has_timeouts =
      trial.end == Trial::End::timed_out ||
      std::ranges::any_of(trial.comparisons, [](const Comparison& comparison) {
        return comparison.mutant_cut_offs > 0;
      });
  if (trial.end != Trial::End::unfit) {
    session.store().put(tests_timeouts_ && has_timeouts ? own_.with_level : own_.plain,
                        encoded(trial));
  }
}

}  // namespace sosie::mutation
