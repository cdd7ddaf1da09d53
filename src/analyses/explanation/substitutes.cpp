// Substitution: the whole model is replayed with another reversal in the place of one cause. A
// minimal explanation has chosen among reversals that may be equally good, and its choice alone
// would mislead.
//
// If a failure needs three losses, reversing any one mends it, so the other two are named as well.
// An exchange in a team involves two members. The one that matters is the one whose exchange with
// others mends the run more often.

#include "analyses/explanation/substitutes.hpp"

#include <algorithm>
#include <cstdlib>

#include "analyses/explanation/moves.hpp"

namespace sosie::explanation {
namespace {

constexpr std::size_t most_substitutes = 32;

Reversal reversal_to(ChanceEvent event, const ChanceValue& value) {
  event.alternatives = {value};
  return {std::make_shared<const ChanceEvent>(std::move(event))};
}

/// The substitutes for one cause of an explanation.
class Substitution {
 public:
  Substitution(const Cause& cause, const Causes& causes, std::span<const ChanceEvent> events,
               Replays& replays)
      : cause_(cause), causes_(causes), events_(events), replays_(replays) {}

  std::vector<ChanceEvent> equivalents() {
    const ChanceEvent& own = cause_.event;
    const Causes alone = {cause_};
    std::vector<const ChanceEvent*> candidates;
    for (const ChanceEvent& event : events_) {
      if (have_same_origin(event, own) && event.constituent == own.constituent &&
          event.link == own.link && is_unlikely(event) && is_free(event) &&
          !is_far_more_ordinary(event, alone)) {
        candidates.push_back(&event);
      }
    }
    std::ranges::sort(candidates, {}, [&](const ChanceEvent* event) {
      return std::pair(std::abs(event->site.tick - own.site.tick), event->site);
    });
    candidates.resize(std::min(candidates.size(), most_substitutes));
    std::vector<ChanceEvent> found;
    for (const ChanceEvent* event : candidates) {
      if (mends(reversal_to(*event, event->alternatives.front()))) {
        found.push_back(*event);
      }
    }
    std::ranges::sort(found, {}, &ChanceEvent::site);
    return found;
  }

  bool is_absence() {
    if (is_in_team(cause_.instead)) {
      return false;  // two members have only changed partners
    }
    Reversals bringing_in;
    for (const ChanceEvent& event : events_) {
      if (event.site.kind == ChanceKind::team && event.site.stream == cause_.event.site.stream &&
          is_free(event) && bringing_in.size() < most_substitutes) {
        bringing_in.push_back(reversal_to(event, cause_.instead));
      }
    }
    Reversals taking_out;
    for (const ChanceValue& member : cause_.event.alternatives) {
      if (!is_in_team(member) && !is_brought_in(member)) {
        taking_out.push_back(reversal_to(cause_.event, member));
      }
    }
    return share_that_mends(bringing_in) > share_that_mends(taking_out);
  }

 private:
  [[nodiscard]] bool is_free(const ChanceEvent& event) const {
    return std::ranges::none_of(causes_,
                                [&](const Cause& cause) { return cause.event.site == event.site; });
  }

  [[nodiscard]] bool is_in_team(const ChanceValue& member) const {
    return std::ranges::any_of(events_, [&](const ChanceEvent& event) {
      return event.site.kind == ChanceKind::team && event.value == member;
    });
  }

  [[nodiscard]] bool is_brought_in(const ChanceValue& member) const {
    return std::ranges::any_of(causes_, [&](const Cause& cause) {
      return cause.event.site.kind == ChanceKind::team && cause.instead == member;
    });
  }

  bool mends(const Reversal& substitute) {
    Reversals reversals = {substitute};
    for (const Cause& other : causes_) {
      if (&other != &cause_) {
        reversals.push_back(reversal_to(other.event, other.instead));
      }
    }
    return replays_.in_whole(reversals, {}).score.passes();
  }

  /// With nothing to try, it is a half, so that the other side decides.
  double share_that_mends(const Reversals& substitutes) {
    double mending = 0;
    for (const Reversal& substitute : substitutes) {
      mending += mends(substitute) ? 1 : 0;
    }
    return substitutes.empty() ? 0.5 : mending / static_cast<double>(substitutes.size());
  }

  const Cause& cause_;
  const Causes& causes_;
  std::span<const ChanceEvent> events_;
  Replays& replays_;
};

}  // namespace

void try_substitutes(Causes& causes, std::span<const ChanceEvent> events, Replays& replays) {
  for (Cause& cause : causes) {
    Substitution substitution(cause, causes, events, replays);
    if (cause.event.site.kind == ChanceKind::team) {
      cause.is_absence = substitution.is_absence();
      if (cause.is_absence) {
        cause.event.constituent = static_cast<std::size_t>(cause.instead.front());
      }
    } else if (is_unlikely(cause.event) && !cause.is_follow_up) {
      cause.equivalents = substitution.equivalents();
    }
  }
}

bool is_far_more_ordinary(const ChanceEvent& event, const Causes& causes) {
  constexpr double most_ratio = 4;
  constexpr double most_for_mishap = 0.25;
  // A team has been tested in other runs. A mishap such as a loss shows why the system did not cope
  // with a rarer event, whereas some draw of a real is always a little off its median.
  if (event.site.kind == ChanceKind::team ||
      (is_unlikely(event) && event.alternatives.size() == 1 &&
       event.probability <= most_for_mishap)) {
    return false;
  }
  const double probability = event.is_uniform ? 0.5 : event.probability;
  return std::ranges::all_of(causes, [&](const Cause& cause) {
    return is_unlikely(cause.event) && probability > most_ratio * cause.event.probability;
  });
}

}  // namespace sosie::explanation
