// Localization by intervention. The system stays whole, and an entity is to blame if the goal does
// better once it has the values of a typical peer. An entity that has them already needs no run.
//
// Outlying values are searched first, for any harm that is worth an accusation. Among peers that
// all differ a little, the weakest does some harm too, but is no fault. So a value within their
// spread is accused only if its harm is large, and most of what all such values do.

#include "analyses/localization/intervention/peers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "analyses/localization/intervention/cause_confirmation.hpp"
#include "analyses/localization/intervention/typical_values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::localization {
namespace {

class PeerComparison {
 public:
  /// The first so many of the changes are outlying, and the others slight.
  PeerComparison(const Interventions& interventions, const std::vector<Change>& changes,
                 std::size_t outlying)
      : interventions_(interventions), outlying_(all_of(changes)) {
    outlying_.resize(outlying);
  }

  void judge(const ChangeSet& suspects) {
    causes_.clear();
    benefits_.clear();
    harmful_rest_.clear();
    open_ = suspects;
    try {
      search(suspects);
    } catch (const OutOfRuns&) {
      harmful_rest_.clear();
    }
    const std::vector<JudgedCause> judged = confirm_causes(interventions_, causes_);
    const std::optional<Confirmation> of_rest = confirm_rest();
    for (const Change* change : add_accusations(interventions_, judged)) {
      if (!change->can_be_set) {
        interventions_.notes.push_back("mended by leaving it unchanged: " + change->name);
      }
    }
    add_unsearched(interventions_, without(open_, in_causes()));
    add_notes(of_rest);
  }

 private:
  [[nodiscard]] ChangeSet in_causes() const {
    ChangeSet changes;
    for (const Cause& cause : causes_) {
      changes = united(changes, cause.changes);
    }
    return changes;
  }

  void search(const ChangeSet& suspects) {
    SharedRuns runs(interventions_, suspects.size());
    const ChangeSet slight = without(suspects, outlying_);
    CauseSearch first(runs, without(suspects, slight), {});
    benefits_ = first.set_aside_benefits();
    try {
      first.find_all();
    } catch (const OutOfRuns&) {
      causes_ = first.causes();
      throw;
    }
    causes_ = first.causes();
    open_ = slight;
    CauseSearch second(runs, slight, in_causes());
    second.set_aside_benefits();
    second.find_dominant();
    std::ranges::copy(second.causes(), std::back_inserter(causes_));
    open_.clear();

    const ChangeSet rest = united(first.others(), second.others());
    if (!rest.empty()) {
      large_harm_ = runs.large_harm(in_causes());
      if (runs.gains(united(in_causes(), rest), in_causes(), large_harm_)) {
        harmful_rest_ = rest;
      }
    }
  }

  std::optional<Confirmation> confirm_rest() {
    if (harmful_rest_.empty()) {
      return std::nullopt;
    }
    return interventions_.experiments.confirm(
        interventions_.version_with(in_causes()),
        interventions_.version_with(united(in_causes(), harmful_rest_)),
        {.confidence = interventions_.confidence,
         .least_harm = large_harm_ / 2,
         .most_runs = 4000});
  }

  [[nodiscard]] std::string names_in(const ChangeSet& changes) const {
    return first_few(names_of(interventions_.graph, entities_in(changes)));
  }

  void add_notes(const std::optional<Confirmation>& of_rest) const {
    if (of_rest && of_rest->is_confirmed) {
      interventions_.notes.push_back(fmt::format(
          "small differences from their peers cost {:.3g} together, in [{:.3g}, {:.3g}], but none "
          "is to blame alone: {}",
          of_rest->harm, of_rest->interval.low, of_rest->interval.high, names_in(harmful_rest_)));
    }
    if (!benefits_.empty()) {
      interventions_.add_unjudged(
          entities_in(benefits_),
          "the values of a typical peer would be worse, so peers cannot show whether theirs are "
          "right; --baseline FILE compares with a good version");
    }
  }

  const Interventions& interventions_;
  ChangeSet outlying_;
  std::vector<Cause> causes_;
  ChangeSet benefits_;
  ChangeSet open_;  ///< the suspects whose search has not come to its end
  ChangeSet harmful_rest_;
  double large_harm_ = 0;
};

/// A goal that no run meets, even with all mended, shows harm only in its margin. If it has
/// none, the suspects cannot be judged.
void use_margin_if_out_of_reach(const Interventions& interventions, const ChangeSet& suspects) {
  PairedExperiments& experiments = interventions.experiments;
  const std::optional<GoalValue>& whole = interventions.findings.whole;
  if (experiments.unit() != HarmUnit::probability || !whole ||
      whole->estimate != experiments.value_of_score(0) ||
      !interventions.findings.accusations.empty()) {
    return;
  }
  try {
    SharedRuns runs(interventions, suspects.size());
    if (runs.contrast({{suspects, 1}}, runs.rough_size()).mean > 0) {
      return;
    }
    if (experiments.objective().has_margin()) {
      experiments.score_by(HarmUnit::margin);
      SharedRuns(interventions, 1).contrast({{{}, 1}}, runs.first_size());
    } else {
      interventions.add_unjudged(entities_in(suspects),
                                 "no run met the goal, with their values or with typical ones");
    }
  } catch (const OutOfRuns&) {
    experiments.score_by(HarmUnit::probability);
  } catch (const VersionFailure&) {
    experiments.score_by(HarmUnit::probability);
  } catch (const InputError&) {
    experiments.score_by(HarmUnit::probability);
  }
}

}  // namespace

Version compare_with_peers(const Interventions& interventions, const Model& model,
                           const std::vector<ValueColumn>& columns, std::vector<Change> by_events,
                           const std::vector<bool>& is_suspect) {
  std::vector<ValueColumn> suspected;
  std::ranges::copy_if(columns, std::back_inserter(suspected), [&](const ValueColumn& column) {
    return std::ranges::any_of(column.members, [&](EntityId member) { return is_suspect[member]; });
  });
  Deviations deviations = find_deviations(interventions, model, suspected);
  std::vector<Change> changes = std::move(by_events);
  std::ranges::move(deviations.outlying, std::back_inserter(changes));
  const std::size_t outlying = changes.size();
  std::ranges::move(deviations.slight, std::back_inserter(changes));

  ChangeSet suspects = all_of(changes);
  std::erase_if(suspects, [&](const Change* change) { return !is_suspect[change->entities[0]]; });
  if (suspects.empty()) {
    return interventions.version_with({});
  }
  use_margin_if_out_of_reach(interventions, suspects);
  PeerComparison comparison(interventions, changes, outlying);
  ChangeSet varied;
  with_runnable_changes(interventions, suspects, [&](const ChangeSet& runnable) {
    comparison.judge(runnable);
    varied = runnable;
  });
  return interventions.version_with(varied);
}

}  // namespace sosie::localization
