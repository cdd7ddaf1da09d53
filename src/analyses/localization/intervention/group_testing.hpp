#pragma once

#include <vector>

#include "analyses/localization/intervention/shared_runs.hpp"

namespace sosie::localization {

/// Changes that do harm if all of them are left unmended.
struct Cause {
  ChangeSet changes;
  double least_harm = 0;
  /// Whether each does a little of the harm, so that none is needed for it.
  bool is_cumulative = false;
};

/// Searches suspects for causes. All its functions throw as those of `SharedRuns` do.
class CauseSearch {
 public:
  /// The changes in `settled` are mended in every version that it runs.
  CauseSearch(SharedRuns& runs, ChangeSet suspects, ChangeSet settled);

  /// Takes out the sorts of suspects that do better than their mended values, and gives them.
  ChangeSet set_aside_benefits();
  /// Finds causes until the other suspects do no harm that is worth an accusation.
  void find_all();
  /// Finds a cause only if it does a large harm, and most of that of all suspects.
  void find_dominant();
  /// Finds the sorts whose remaining suspects do harm together.
  void find_cumulative();

  /// These two also hold after an exception.
  [[nodiscard]] const std::vector<Cause>& causes() const { return causes_; }
  /// The suspects that are in no cause.
  [[nodiscard]] ChangeSet others() const;

 private:
  /// What is mended in the version in which only these suspects are not.
  [[nodiscard]] ChangeSet all_but(const ChangeSet& unmended) const;
  bool harms(const ChangeSet& changes, const ChangeSet& context, double threshold);
  double harm_of(const ChangeSet& changes);
  std::optional<ChangeSet> harmful_half(const ChangeSet& first, const ChangeSet& second,
                                        const ChangeSet& context);
  ChangeSet narrow(const ChangeSet& changes, const ChangeSet& context);
  ChangeSet minimal(ChangeSet changes);
  void add_cause(const ChangeSet& changes, double least_harm);
  void find_partners(double least_harm);
  bool is_worse_together(const Change* first, const Change* second);
  void join_interacting(double least_harm);

  SharedRuns& runs_;
  ChangeSet suspects_;
  ChangeSet settled_;
  std::vector<Cause> causes_;
};

}  // namespace sosie::localization
