#pragma once

#include <string>
#include <vector>

#include "analyses/localization/intervention/change.hpp"

namespace sosie::localization {

/// How a model differs from its baseline.
struct BaselineDifferences {
  /// Each gives the model one value of the baseline.
  std::vector<Change> changes = {};
  /// Those that cannot be tried one by one, in words, and the entities that they concern.
  std::vector<std::string> fixed = {};
  std::vector<EntityId> with_fixed = {};
};

/// Finds the differences that explain why the model does worse than its baseline, and accuses their
/// entities. Throws `VersionFailure` if the model or the baseline fails.
void explain_drop(const Interventions& interventions, const Version& baseline,
                  const BaselineDifferences& differences);

}  // namespace sosie::localization
