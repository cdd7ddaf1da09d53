#pragma once

#include <functional>
#include <vector>

#include "analyses/localization/intervention/group_testing.hpp"

namespace sosie::localization {

struct JudgedCause {
  ChangeSet changes;
  Confirmation confirmation;
  std::vector<Confirmation> alone = {};  ///< for a pair of entities
};

/// Tries the causes on fresh runs, each while the others are mended.
std::vector<JudgedCause> confirm_causes(const Interventions& interventions,
                                        const std::vector<Cause>& causes);

/// Adds their accusations to the findings, and gives the changes of those that are confirmed.
ChangeSet add_accusations(const Interventions& interventions,
                          const std::vector<JudgedCause>& judged);

/// Calls `work` with the suspects. If the model fails once some are mended, it calls it again
/// without their sorts, which it lists as not judged. Throws `VersionFailure` only if the model
/// also fails as it is.
void with_runnable_changes(const Interventions& interventions, ChangeSet suspects,
                           const std::function<void(const ChangeSet&)>& work);

/// Lists the suspects of a search that has ended with `OutOfRuns` as not judged.
void add_unsearched(const Interventions& interventions, const ChangeSet& suspects);

}  // namespace sosie::localization
