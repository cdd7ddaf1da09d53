#pragma once

#include <atomic>
#include <span>

#include "analyses/explanation/violation.hpp"
#include "runs/replay.hpp"
#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// A run that counts against a goal.
struct FailingRun {
  const Property& goal;
  /// The truth value of the goal's formula that is the failure. It is true for `P<=0.01 [ F bad ]`.
  bool failing_outcome = false;
  /// Its sink for rows is not used.
  const Request& request;
  std::int64_t run = 0;
  /// Only for a system of systems.
  std::span<const Override> overrides = {};
};

/// Finds when the goal broke, for which members, and with which values, by a few replays of the
/// whole model. It is empty if the run does not have the failing outcome, is cut off or has a
/// fault. For an expectation it tells where the measure got its value. Throws `Interrupted`.
std::optional<explanation::Violation> violation_in(LoadedModel& subject, const FailingRun& failing,
                                                   const std::atomic<bool>& interrupt);

/// The same without the values. It replays only `sliced`, which must hold all that the goal reads,
/// so the rest of the model costs nothing and cannot fail.
std::optional<explanation::Violation> violation_in_slice(LoadedModel& subject,
                                                         const EntityTable& sliced,
                                                         const FailingRun& failing,
                                                         const std::atomic<bool>& interrupt);

}  // namespace sosie::subjects
