// The search for a counterfactual explanation: a minimal set of chance events without which a
// failing run would have passed.
//
// It goes through the tiers of surprise, and shrinks each set of reversals that mends the run. The
// first tier with a short explanation wins, and within it the smallest set. Climbing is cheap and
// finds most explanations, so all tiers get a climb before any gets the costly combinations. A long
// explanation tells little, and is finished only if there is no short one.
//
// The team counts as a cause only if the other team is better in other runs too. A team that is
// merely luckier is the last resort.
//
// The search runs the goal's slice. What it finds counts only once the whole model has passed with
// all reversals, and has failed without each of them.

#include "analyses/explanation/search.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>

#include "analyses/explanation/race.hpp"
#include "analyses/explanation/shrink.hpp"
#include "analyses/explanation/substitutes.hpp"
#include "analyses/explanation/tier_search.hpp"
#include "support/interrupted.hpp"

namespace sosie::explanation {
namespace {

constexpr std::size_t most_short_causes = 10;
constexpr std::size_t most_explanations = 3;

/// A replay takes time in proportion to its events and turns, so a default budget takes about as
/// long for any run between these bounds.
std::int64_t default_budget(const ScoredReplay& failing, std::size_t constituents) {
  constexpr std::int64_t work = 40'000'000;
  const std::int64_t size = 1 + std::ssize(failing.events) +
                            failing.score.steps * static_cast<std::int64_t>(constituents);
  return std::clamp<std::int64_t>(work / size, 400, 10'000);
}

bool is_team_draw(const ChanceEvent& event) {
  return event.site.kind == ChanceKind::team;
}

const ChanceEvent* event_at(const ScoredReplay& replay, const ChanceSite& site) {
  const auto found = std::ranges::find(replay.events, site, &ChanceEvent::site);
  return found == replay.events.end() ? nullptr : &*found;
}

/// Empty unless the whole model passes with all reversals, and fails without any one. The causes
/// have the whole model's values, since a slice knows only the fields that matter to the goal.
std::optional<Causes> confirm(const Reversals& reversals, Replays& replays) {
  const ScoredReplay mended = replays.in_whole(reversals, {.has_events = true});
  if (!mended.score.passes()) {
    return std::nullopt;
  }
  const ScoredReplay failing = replays.in_whole({}, {.has_events = true});
  Causes causes;
  for (const Reversal& reversal : reversals) {
    const ChanceSite& site = reversal.event->site;
    const ChanceEvent* const forced =
        site.kind == ChanceKind::draw ? event_at(mended, site) : nullptr;
    const ChanceValue& instead = forced != nullptr ? forced->value : reversal.value();
    const ChanceEvent* const original = event_at(failing, site);
    const bool is_follow_up = original == nullptr || original->value == instead;
    const ScoredReplay without =
        replays.in_whole(complement_of({reversal}, reversals), {.has_events = is_follow_up});
    const ChanceEvent* const event = is_follow_up ? event_at(without, site) : original;
    if (!without.score.fails() || event == nullptr) {
      return std::nullopt;
    }
    causes.push_back({*event, instead, is_follow_up});
  }
  // Within a tick, the causes come in the order of the mended run.
  std::map<ChanceSite, std::size_t> positions;
  for (const ChanceEvent& event : mended.events) {
    positions.emplace(event.site, positions.size());
  }
  std::ranges::sort(causes, {}, [&](const Cause& cause) {
    return std::tuple(cause.event.site.tick, positions[cause.event.site], cause.event.site);
  });
  return causes;
}

/// The search for one explanation.
class CauseSearch {
 public:
  /// It leaves out the random streams of the `earlier` explanations. Without `teams`, it takes any
  /// team that mends the run.
  CauseSearch(Replays& replays, const ScoredReplay& failing, const Preference& preference,
              const std::vector<Causes>& earlier, TeamComparison* teams)
      : replays_(replays),
        failing_(failing),
        preference_(preference),
        earlier_(earlier),
        teams_(teams) {}

  void search_thoroughly(std::int64_t budget) {
    climb_tiers(preference_.tier_count(), budget);
    combine_in_tiers(best_ ? budget / 4 : budget / 2);
    finish_long_explanation(2 * budget);
  }

  void climb_tiers(std::size_t tier_count, std::int64_t budget) {
    last_cost_ = replays_.cost() + budget;
    for (std::size_t tier = 0; tier < tier_count && !best_ && budget_left() > 0; ++tier) {
      if (TierSearch search = search_in(tier); search.has_candidates()) {
        tiers_.push_back(tier);
        // Most tiers leave the greater part of their share to the next.
        search.climb(std::max(budget_left() / 3, budget / 12));
      }
    }
  }

  /// Looks in the tiers that have been climbed for an explanation that is better than the best.
  void combine_in_tiers(std::int64_t budget) {
    last_cost_ = replays_.cost() + budget;
    for (std::size_t at = 0; at < tiers_.size(); ++at) {
      // The climb has tried the single reversals, so only a pair or more can be new.
      if (!best_ || Rank{tiers_[at], 2} < rank_) {
        const auto tiers_left = static_cast<std::int64_t>(tiers_.size() - at);
        search_in(tiers_[at]).try_combinations(budget_left() / tiers_left);
      }
    }
  }

  void finish_long_explanation(std::int64_t budget) {
    if (best_ || !shortest_long_) {
      return;
    }
    const Shrunk shrunk = shrink(*shortest_long_, preference_, replays_,
                                 std::numeric_limits<std::size_t>::max(), replays_.cost() + budget);
    shortest_long_ = shrunk.reversals;
    if (shrunk.is_minimal) {
      best_ = confirmed(shrunk.reversals);
    }
  }

  [[nodiscard]] const std::optional<Causes>& best() const { return best_; }
  [[nodiscard]] std::optional<std::size_t> unconfirmed_size() const {
    return shortest_long_ ? std::optional(shortest_long_->size()) : std::nullopt;
  }

 private:
  /// The last tier of a set's events, and its size. Less is better.
  using Rank = std::pair<std::size_t, std::size_t>;

  [[nodiscard]] std::int64_t budget_left() const { return last_cost_ - replays_.cost(); }

  TierSearch search_in(std::size_t tier) {
    return {{replays_, preference_, tier,
             [this, tier](const ChanceEvent& event) { return is_allowed(event, tier); },
             [this](const Reversals& reversals) { return offer(reversals); }},
            failing_};
  }

  [[nodiscard]] bool is_allowed(const ChanceEvent& event, std::size_t tier) const {
    // The luck of other teams would lead the climbs of later tiers astray.
    if (teams_ != nullptr && is_team_draw(event) && preference_.tier_of(event) != tier) {
      return false;
    }
    if (!earlier_.empty() && is_far_more_ordinary(event, earlier_.front())) {
      return false;
    }
    // Any place in the team would only bring in the same missing member again.
    return std::ranges::none_of(earlier_, [&](const Causes& causes) {
      return std::ranges::any_of(causes, [&](const Cause& cause) {
        return cause.event.site.stream == event.site.stream &&
               (cause.is_absence || cause.event.constituent == event.constituent);
      });
    });
  }

  /// Returns whether the reversals have led to a better explanation.
  bool offer(const Reversals& reversals) {
    // Shrinking may overdraw the budget, since all else is in vain without it.
    constexpr std::int64_t overdraft = 200;
    const Shrunk shrunk =
        shrink(reversals, preference_, replays_, best_ ? rank_.second + 2 : most_short_causes,
               std::max(last_cost_, replays_.cost()) + overdraft);
    const std::size_t size = shrunk.reversals.size();
    if (has_lucky_team(shrunk.reversals)) {
      return false;
    }
    if (!shrunk.is_minimal) {
      if (!shortest_long_ || size < shortest_long_->size()) {
        shortest_long_ = shrunk.reversals;
      }
      return false;
    }
    const Rank rank{preference_.tier_of(*shrunk.reversals.back().event), size};
    if (best_ && rank >= rank_) {
      return false;
    }
    std::optional<Causes> causes = confirmed(shrunk.reversals);
    if (!causes) {
      return false;
    }
    best_ = std::move(causes);
    rank_ = rank;
    return true;
  }

  bool has_lucky_team(const Reversals& reversals) {
    const auto is_of_team = [](const Reversal& one) { return is_team_draw(*one.event); };
    if (teams_ == nullptr || std::ranges::none_of(reversals, is_of_team)) {
      return false;
    }
    // The teams come with the most promising first, and each comparison takes many runs.
    constexpr int most_comparisons = 8;
    return ++team_comparisons_ > most_comparisons ||
           !teams_->is_better(replays_.in_slice(reversals, {}).team);
  }

  /// A narrower order may make another reversal needless, and is then of no use.
  std::optional<Causes> confirmed(const Reversals& reversals) {
    const auto is_order = [](const Reversal& one) {
      return one.event->site.kind == ChanceKind::order;
    };
    std::optional<Causes> causes;
    if (std::ranges::any_of(reversals, is_order)) {
      causes = confirm(narrowed_to_races(reversals, replays_), replays_);
    }
    return causes ? causes : confirm(reversals, replays_);
  }

  Replays& replays_;
  const ScoredReplay& failing_;
  const Preference& preference_;
  const std::vector<Causes>& earlier_;
  TeamComparison* teams_;
  int team_comparisons_ = 0;
  std::int64_t last_cost_ = 0;
  /// The tiers with events that have been climbed.
  std::vector<std::size_t> tiers_;
  std::optional<Causes> best_;
  Rank rank_;
  /// The smallest set that mends the run and has not been shrunk to the end.
  std::optional<Reversals> shortest_long_;
};

void search_explanations(Replays& replays, const SearchOptions& options, SearchResult& result) {
  const ScoredReplay failing = replays.in_slice({}, {.has_events = true});
  if (!failing.score.fails()) {
    throw std::logic_error("the replay of a failing run does not fail");
  }
  for (const ChanceEvent& event : failing.events) {
    ++result.events.at(static_cast<std::size_t>(event.site.kind));
  }
  const Preference preference(failing.events, failing.score.steps, options.hops);
  const std::int64_t budget =
      options.replays.value_or(default_budget(failing, options.constituents));

  TeamComparison teams(options.team_scores, failing.team);
  const auto search_best = [&](TeamComparison* comparison) {
    CauseSearch search(replays, failing, preference, result.explanations, comparison);
    try {
      search.search_thoroughly(budget);
    } catch (const Interrupted&) {
      result.interrupted = true;
    }
    if (search.best()) {
      result.explanations.push_back(*search.best());
    }
    result.unconfirmed_size = search.best() ? std::nullopt : search.unconfirmed_size();
  };
  search_best(&teams);
  if (result.explanations.empty() && !result.interrupted &&
      std::ranges::any_of(failing.events, is_team_draw)) {
    search_best(nullptr);
  }
  if (result.explanations.empty() || result.interrupted ||
      result.explanations.front().size() > most_short_causes) {
    return;
  }
  const std::vector<ChanceEvent> events = replays.in_whole({}, {.has_events = true}).events;
  try_substitutes(result.explanations.front(), events, replays);

  // The best explanation is often the rare event that began the trouble, and the next ones show why
  // the system did not cope with it. Those that reverse what usually happens are of no interest.
  while (result.explanations.size() < most_explanations) {
    CauseSearch next(replays, failing, preference, result.explanations, &teams);
    next.climb_tiers(preference.tier_count() - 1, budget / 2);
    if (!next.best()) {
      return;
    }
    try_substitutes(result.explanations.emplace_back(*next.best()), events, replays);
  }
}

}  // namespace

std::vector<Override> overrides_of(const Causes& causes) {
  std::vector<Override> overrides;
  overrides.reserve(causes.size());
  for (const Cause& cause : causes) {
    overrides.push_back({cause.event.site, cause.instead});
  }
  return overrides;
}

SearchResult find_causes(const ReplayedRun& run, const SearchOptions& options) {
  SearchResult result;
  Replays replays(run);
  try {
    search_explanations(replays, options, result);
  } catch (const Interrupted&) {
    result.interrupted = true;
  }
  result.replays = replays.count();
  result.undecided_replays = replays.undecided();
  return result;
}

}  // namespace sosie::explanation
