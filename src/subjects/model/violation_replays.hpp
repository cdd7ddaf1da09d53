#pragma once

#include "subjects/model/violation.hpp"

namespace sosie::subjects {

/// Replays one failing run of the whole model, each time with other things to watch.
class ViolationReplays {
 public:
  /// The arguments must outlive it.
  ViolationReplays(const LoadedModel& subject, const FailingRun& failing,
                   const std::atomic<bool>& interrupt)
      : subject_(subject), failing_(failing), interrupt_(interrupt) {}

  /// Adds the goal to the observation. Its outcome is empty if the replay has a fault. Throws
  /// `Interrupted`.
  [[nodiscard]] std::optional<Outcome> replay(engine::Observation observation,
                                              const RowSink& rows = {}) const;

  /// The values of these scalars in the last state that the goal has seen by this time. They are
  /// empty if one of them has a fault.
  [[nodiscard]] std::optional<std::vector<Word>> values_at(std::vector<Expr> scalars,
                                                           double time) const;

 private:
  const LoadedModel& subject_;
  const FailingRun& failing_;
  const std::atomic<bool>& interrupt_;
};

}  // namespace sosie::subjects
