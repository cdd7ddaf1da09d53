// The search has chosen its causes by their runs, so only fresh runs can say what they cost. A
// cause is compared with its absence while the other causes are mended, since faults in series mask
// each other. The risk of a false accusation is divided among the suspects (Bonferroni).
//
// A harmless entity must not be accused for its partner's harm. So each part of a joint cause must
// also be shown to be needed: mending it alone must help. All these tests must succeed, which takes
// no further correction.

#include "analyses/localization/intervention/cause_confirmation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::localization {
namespace {

constexpr double widest_for_probability = 0.04;
constexpr std::int64_t most_runs_alone = 2000;

/// Each constant, and then the changes of each entity, in the order of the entities.
std::vector<ChangeSet> parts_of_cause(const ChangeSet& changes) {
  std::map<std::vector<EntityId>, ChangeSet> of_entities;
  std::vector<ChangeSet> parts;
  for (const Change* change : changes) {
    if (change->entities.empty()) {
      parts.push_back({change});
    } else {
      of_entities[change->entities].push_back(change);
    }
  }
  for (auto& [entities, part] : of_entities) {
    parts.push_back(std::move(part));
  }
  return parts;
}

/// An entity with several faults is accused once.
std::vector<Cause> merged_by_entities(const std::vector<Cause>& causes) {
  std::vector<Cause> merged;
  std::map<std::vector<EntityId>, std::size_t> positions;
  for (const Cause& cause : causes) {
    const std::vector<EntityId> entities = entities_in(cause.changes);
    const auto [entry, is_new] = positions.try_emplace(entities, merged.size());
    if (is_new || entities.size() != 1) {
      merged.push_back(cause);
    } else {
      merged[entry->second].changes = united(merged[entry->second].changes, cause.changes);
    }
  }
  return merged;
}

class CauseJudge {
 public:
  CauseJudge(const Interventions& interventions, const std::vector<Cause>& causes)
      : interventions_(interventions) {
    for (const Cause& cause : causes) {
      all_ = united(all_, cause.changes);
      least_harm_ = std::min(least_harm_, cause.least_harm);
      suspects_ += cause.is_cumulative ? 1 : parts_of_cause(cause.changes).size();
    }
    experiments_left_ = static_cast<std::int64_t>(suspects_ + causes.size());
  }

  JudgedCause judge(const Cause& cause) {
    ChangeSet needed;
    const std::vector<ChangeSet> parts = parts_of_cause(cause.changes);
    const bool is_joint = parts.size() > 1 && !cause.is_cumulative;
    for (const ChangeSet& part : parts) {
      if (!is_joint || is_needed(part, cause)) {
        needed.insert(needed.end(), part.begin(), part.end());
      }
    }
    std::ranges::sort(needed);
    experiments_left_ -= is_joint ? 0 : 1;
    JudgedCause judged{needed.empty() ? cause.changes : needed, {}};
    judged.confirmation = compare(judged.changes, {}, plan_for(cause.least_harm));
    judged.confirmation.is_confirmed = judged.confirmation.is_confirmed && !needed.empty();
    return judged;
  }

  void measure_alone(JudgedCause& judged) {
    const std::vector<ChangeSet> parts = parts_of_cause(judged.changes);
    if (!judged.confirmation.is_confirmed || parts.size() != 2 ||
        entities_in(judged.changes).size() != 2 || parts[0][0]->entities.empty()) {
      return;
    }
    for (const ChangeSet& part : parts) {
      experiments_left_ = 2;
      ConfirmationPlan plan = plan_for(std::min(judged.confirmation.harm / 4, least_harm_));
      plan.most_runs = std::min(plan.most_runs, most_runs_alone);
      judged.alone.push_back(compare(part, {}, plan));
    }
  }

 private:
  /// Each experiment may take its share of the runs that are left.
  ConfirmationPlan plan_for(double least_harm) {
    const PairedExperiments& experiments = interventions_.experiments;
    ConfirmationPlan plan{interventions_.confidence, suspects_, least_harm};
    const std::int64_t sharing = std::max<std::int64_t>(experiments_left_--, 1);
    plan.most_runs = std::min(interventions_.most_runs, experiments.runs_left() / (2 * sharing));
    if (experiments.unit() == HarmUnit::probability) {
      plan.widest = widest_for_probability;
    }
    return plan;
  }

  bool is_needed(const ChangeSet& part, const Cause& cause) {
    ConfirmationPlan plan = plan_for(cause.least_harm / 2);
    plan.measures_harm = false;
    return compare(cause.changes, without(cause.changes, part), plan).is_confirmed;
  }

  /// The arguments are what is left unmended on each side.
  Confirmation compare(const ChangeSet& before, const ChangeSet& after,
                       const ConfirmationPlan& plan) {
    return interventions_.experiments.confirm(interventions_.version_with(without(all_, before)),
                                              interventions_.version_with(without(all_, after)),
                                              plan);
  }

  const Interventions& interventions_;
  ChangeSet all_;
  double least_harm_ = infinity;
  std::size_t suspects_ = 0;
  std::int64_t experiments_left_ = 0;
};

bool fails_when_mended(const Interventions& interventions, const ChangeSet& changes,
                       std::int64_t run) {
  PairedExperiments& experiments = interventions.experiments;
  try {
    experiments.scores(interventions.version_with(changes), run,
                       std::min<std::int64_t>(1, experiments.runs_left()));
    return false;
  } catch (const VersionFailure&) {
    if (changes.empty()) {
      throw;
    }
    return true;
  } catch (const InputError&) {
    return true;
  }
}

void add_not_judged(const Interventions& interventions, const ChangeSet& changes,
                    const std::string& reason) {
  interventions.add_unjudged(entities_in(changes), reason);
  std::vector<std::string> constants;
  for (const Change* change : changes) {
    if (change->entities.empty()) {
      constants.push_back(change->name);
    }
  }
  if (!constants.empty()) {
    interventions.notes.push_back(fmt::format("not judged: {}: {}", join(constants, ", "), reason));
  }
}

}  // namespace

std::vector<JudgedCause> confirm_causes(const Interventions& interventions,
                                        const std::vector<Cause>& causes) {
  const std::vector<Cause> merged = merged_by_entities(causes);
  CauseJudge judge(interventions, merged);
  std::vector<JudgedCause> judged;
  for (const Cause& cause : merged) {
    JudgedCause next = judge.judge(cause);
    // A joint cause may have shrunk to one that is judged already.
    if (std::ranges::count(judged, next.changes, &JudgedCause::changes) == 0) {
      judged.push_back(std::move(next));
    }
  }
  for (JudgedCause& cause : judged) {
    judge.measure_alone(cause);
  }
  std::ranges::sort(judged, {}, [](const JudgedCause& cause) {
    return std::pair(-cause.confirmation.harm, cause.changes);
  });
  return judged;
}

ChangeSet add_accusations(const Interventions& interventions,
                          const std::vector<JudgedCause>& judged) {
  ChangeSet confirmed;
  for (const auto& [changes, confirmation, alone] : judged) {
    Accusation accusation{entities_in(changes), confirmation, confirmation.harm,
                          confirmation.interval};
    accusation.alone = alone;
    accusation.measured_in = MeasuredIn::whole;
    for (const Change* change : changes) {
      if (change->can_be_set) {
        accusation.remedy.push_back(change->name + "=" + change->mended);
      }
    }
    std::ranges::sort(accusation.remedy);
    Findings& findings = interventions.findings;
    if (confirmation.is_confirmed || !accusation.entities.empty()) {
      (confirmation.is_confirmed ? findings.accusations : findings.unconfirmed)
          .push_back(std::move(accusation));
    } else {
      interventions.notes.push_back("suspected, but not confirmed: mending " +
                                    join(accusation.remedy, ", "));
    }
    if (confirmation.is_confirmed) {
      confirmed = united(confirmed, changes);
    }
  }
  return confirmed;
}

void with_runnable_changes(const Interventions& interventions, ChangeSet suspects,
                           const std::function<void(const ChangeSet&)>& work) {
  while (true) {
    std::int64_t run = 0;
    std::string cause;
    try {
      work(suspects);
      return;
    } catch (const VersionFailure& failed) {
      run = failed.failure.run;
      cause = failed.failure.diagnostic.brief_cause();
    } catch (const InputError& error) {
      cause = error.cause();
    }
    fails_when_mended(interventions, {}, run);
    ChangeSet failing;
    for (const ChangeSet& sort : by_sort(suspects)) {
      failing = fails_when_mended(interventions, sort, run) ? united(failing, sort) : failing;
    }
    failing = failing.empty() ? suspects : failing;
    add_not_judged(interventions, failing,
                   fmt::format("the model fails with other values for them ({})", cause));
    if (suspects.empty()) {
      return;
    }
    suspects = without(suspects, failing);
  }
}

void add_unsearched(const Interventions& interventions, const ChangeSet& suspects) {
  add_not_judged(interventions, suspects,
                 interventions.experiments.is_interrupted()
                     ? "their values are unusual, and the search was interrupted"
                     : "their values are unusual, and the runs were too few; raise --runs");
}

}  // namespace sosie::localization
