// Delta debugging against a version that is known to be good. A paired experiment first shows that
// there is a drop. Group testing then finds the differences that cause it, and a last experiment
// says how much of it is left once they are mended.

#include "analyses/localization/intervention/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/localization/intervention/cause_confirmation.hpp"
#include "support/text.hpp"

namespace sosie::localization {
namespace {

Confirmation drop_from(const Interventions& interventions, const Version& baseline,
                       const ChangeSet& mended, double least_drop, std::int64_t most_runs) {
  ConfirmationPlan plan{.confidence = interventions.confidence, .least_harm = least_drop};
  plan.most_runs = std::min(interventions.most_runs, most_runs);
  plan.measures_harm = !mended.empty();
  return interventions.experiments.confirm(interventions.version_with(mended), baseline, plan);
}

std::string text_of_drop(const Confirmation& drop) {
  return fmt::format("{:.3g}, in [{:.3g}, {:.3g}]", drop.harm + 0.0, drop.interval.low + 0.0,
                     drop.interval.high + 0.0);
}

ChangeSet find_differences(const Interventions& interventions, const ChangeSet& suspects) {
  SharedRuns runs(interventions, suspects.size());
  CauseSearch search(runs, suspects, {});
  ChangeSet unsearched;
  try {
    search.find_all();
    search.find_cumulative();
  } catch (const OutOfRuns&) {
    unsearched = search.others();
  }
  const std::vector<JudgedCause> judged = confirm_causes(interventions, search.causes());
  add_unsearched(interventions, unsearched);
  ChangeSet listed;
  for (const JudgedCause& cause : judged) {
    if (!cause.confirmation.is_confirmed) {
      continue;
    }
    for (const Change* change : without(cause.changes, listed)) {
      Difference difference{change->name, change->value, change->mended, {}, cause.confirmation};
      if (change->entities.size() == 1) {
        difference.entity = change->entities.front();
      }
      interventions.findings.differences.push_back(std::move(difference));
    }
    listed = united(listed, cause.changes);
  }
  return add_accusations(interventions, judged);
}

void note_what_is_left(const Interventions& interventions, const Version& baseline,
                       const BaselineDifferences& differences, const ChangeSet& mended,
                       double drop) {
  constexpr double share_of_drop = 0.15;
  std::string where =
      differences.fixed.empty()
          ? "differences that each do little harm, or in code that the files do not hold"
          : "the differences that cannot be varied, or in several that each do little harm";
  if (!differences.with_fixed.empty()) {
    where += "; try without --baseline, since peers can show a fault in behaviour";
  }
  if (mended.empty()) {
    interventions.notes.push_back(
        "no difference that was varied is shown to cause the drop; it may lie in " + where);
    return;
  }
  const Confirmation left = drop_from(interventions, baseline, mended, share_of_drop * drop,
                                      interventions.experiments.runs_left() / 2);
  if (left.is_confirmed) {
    interventions.notes.push_back(
        fmt::format("with these mended, the baseline is still better by {}; that may lie in {}",
                    text_of_drop(left), where));
  }
}

}  // namespace

void explain_drop(const Interventions& interventions, const Version& baseline,
                  const BaselineDifferences& differences) {
  PairedExperiments& experiments = interventions.experiments;
  if (!differences.fixed.empty()) {
    interventions.notes.push_back("differences from the baseline that cannot be varied: " +
                                  join(differences.fixed, "; "));
    interventions.add_unjudged(differences.with_fixed,
                               "they differ from the baseline in a way that cannot be varied");
  }
  constexpr double least_probability = 0.004;
  const std::int64_t runs_for_drop = experiments.runs_left() / 8;
  const Confirmation drop =
      drop_from(interventions, baseline, {},
                experiments.unit() == HarmUnit::probability ? least_probability : 0, runs_for_drop);
  if (experiments.is_interrupted()) {
    add_unsearched(interventions, all_of(differences.changes));
    return;
  }
  constexpr double notable_probability = 0.02;
  const double notable = experiments.unit() == HarmUnit::probability ? notable_probability : 0;
  if (!drop.is_confirmed && runs_for_drop < interventions.most_runs &&
      drop.interval.high > notable) {
    interventions.notes.push_back(
        fmt::format("the runs were too few to tell whether the baseline is better: in {} of runs "
                    "it gains {}; raise --runs",
                    counted(drop.runs, "pair"), text_of_drop(drop)));
    add_unsearched(interventions, all_of(differences.changes));
    return;
  }
  if (!drop.is_confirmed) {
    interventions.notes.push_back(fmt::format(
        "the baseline is no better: in {} of runs it gains {}, so there is no drop to explain; "
        "without --baseline, members are compared with their peers",
        counted(drop.runs, "pair"), text_of_drop(drop)));
    return;
  }
  ChangeSet mended;
  with_runnable_changes(interventions, all_of(differences.changes), [&](const ChangeSet& suspects) {
    mended = find_differences(interventions, suspects);
  });
  if (!experiments.is_interrupted()) {
    note_what_is_left(interventions, baseline, differences, mended, drop.harm);
  }
}

}  // namespace sosie::localization
