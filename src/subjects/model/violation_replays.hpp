#pragma once

#include "subjects/model/violation.hpp"

namespace sosie::subjects {

/// Replays one failing run, each time with other things to watch.
class ViolationReplays {
 public:
  /// `replayed` is the subject's entity table, or that of a slice. The arguments must outlive it.
  ViolationReplays(const LoadedModel& subject, const EntityTable& replayed,
                   const FailingRun& failing, const std::atomic<bool>& interrupt)
      : subject_(subject), replayed_(replayed), failing_(failing), interrupt_(interrupt) {}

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
  const EntityTable& replayed_;
  const FailingRun& failing_;
  const std::atomic<bool>& interrupt_;
};

}  // namespace sosie::subjects
