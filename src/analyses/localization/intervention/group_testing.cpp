// Adaptive group testing, in the form of delta debugging. The search starts from the system with
// all suspects mended, and puts sets of them back. No fault can then hide behind another, as faults
// in series do in the system as it is.
//
// A harmful set is halved. If harms add up or mask each other, one half has at least half of the
// harm, and the search goes on in it. If neither has a third, the harm needs something from each,
// as with a redundant pair: each half is then narrowed while the other is put back. So one cause
// takes a number of versions that grows with its size and the logarithm of the suspects. It is
// mended, and the search is repeated until the others do no harm.

#include "analyses/localization/intervention/group_testing.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace sosie::localization {
namespace {

/// A half with less than this share of a set's harm does not explain it.
constexpr double explaining_share = 1.0 / 3;
/// Many suspects may do a little harm each. The search ends after so many of them in a row.
constexpr int most_minor_causes = 3;
/// An estimate may be somewhat too low, and it is for the confirmation to decide.
constexpr double leniency = 0.75;
/// Two faults are one cause if their joint harm is clearly over so many times the sum of their own.
constexpr double interaction_factor = 1.5;
/// The pairs among so many single causes are tried for that. Harmful ones are found first.
constexpr std::size_t most_causes_to_pair = 8;

}  // namespace

CauseSearch::CauseSearch(SharedRuns& runs, ChangeSet suspects, ChangeSet settled)
    : runs_(runs), suspects_(std::move(suspects)), settled_(std::move(settled)) {}

ChangeSet CauseSearch::all_but(const ChangeSet& unmended) const {
  return united(settled_, without(suspects_, unmended));
}

ChangeSet CauseSearch::others() const {
  ChangeSet accused;
  for (const Cause& cause : causes_) {
    accused.insert(accused.end(), cause.changes.begin(), cause.changes.end());
  }
  std::ranges::sort(accused);
  return without(suspects_, accused);
}

bool CauseSearch::harms(const ChangeSet& changes, const ChangeSet& context, double threshold) {
  return runs_.gains(all_but(context), all_but(united(context, changes)), threshold);
}

double CauseSearch::harm_of(const ChangeSet& changes) {
  return runs_.contrast({{all_but({}), 1}, {all_but(changes), -1}}, runs_.rough_size()).mean;
}

// Otherwise a member that is better than its peers would hide a fault in the same set.
ChangeSet CauseSearch::set_aside_benefits() {
  ChangeSet benefits;
  for (const ChangeSet& sort : by_sort(suspects_)) {
    const double threshold = runs_.large_harm(all_but({})) / 2;
    if (runs_.gains(all_but(sort), all_but({}), threshold)) {
      benefits = united(benefits, sort);
    }
  }
  suspects_ = without(suspects_, benefits);
  return benefits;
}

std::optional<ChangeSet> CauseSearch::harmful_half(const ChangeSet& first, const ChangeSet& second,
                                                   const ChangeSet& context) {
  // Once the harm of both is so many errors, a half that is still in doubt may be taken either way.
  constexpr double ample_errors = 15;
  const ChangeSet neither = all_but(context);
  const ChangeSet both = all_but(united(context, united(first, second)));
  for (std::int64_t runs = runs_.first_size();; runs = runs_.size_after(runs)) {
    const auto excess_of = [&](const ChangeSet& half) {
      return runs_.contrast({{neither, 1 - explaining_share},
                             {all_but(united(context, half)), -1},
                             {both, explaining_share}},
                            runs);
    };
    const Contrast of_first = excess_of(first);
    if (of_first.mean > settling_errors * of_first.error) {
      return first;
    }
    const Contrast of_second = excess_of(second);
    if (of_second.mean > settling_errors * of_second.error) {
      return second;
    }
    const Contrast harm = runs_.contrast({{neither, 1}, {both, -1}}, runs);
    const bool is_joint = of_first.mean < -settling_errors * of_first.error &&
                          of_second.mean < -settling_errors * of_second.error;
    if (is_joint || harm.mean >= ample_errors * harm.error || runs_.size_after(runs) == 0) {
      if (std::max(of_first.mean, of_second.mean) < 0) {
        return std::nullopt;
      }
      return of_first.mean >= of_second.mean ? first : second;
    }
  }
}

/// A part of `changes` that explains the harm which they add to that of the context.
ChangeSet CauseSearch::narrow(const ChangeSet& changes, const ChangeSet& context) {
  if (changes.size() == 1) {
    return changes;
  }
  const auto middle = changes.begin() + std::ssize(changes) / 2;
  const ChangeSet first(changes.begin(), middle);
  const ChangeSet second(middle, changes.end());
  if (const std::optional<ChangeSet> half = harmful_half(first, second, context)) {
    return narrow(*half, context);
  }
  const ChangeSet of_first = narrow(first, united(context, second));
  return united(of_first, narrow(second, united(context, of_first)));
}

/// Leaves out each change that adds little to the harm of the others.
ChangeSet CauseSearch::minimal(ChangeSet changes) {
  for (const Change* change : ChangeSet(changes)) {
    const ChangeSet rest = without(changes, {change});
    if (!rest.empty() && !harms({change}, rest, explaining_share * harm_of(changes))) {
      changes = rest;
    }
  }
  return changes;
}

/// Changes that each do a large harm alone are separate causes, unless `join_interacting` objects.
void CauseSearch::add_cause(const ChangeSet& changes, double least_harm) {
  const double large = leniency * runs_.large_harm(all_but({}));
  const auto harms_alone = [&](const Change* change) { return harms({change}, {}, large); };
  if (changes.size() == 1 || !std::ranges::all_of(changes, harms_alone)) {
    causes_.push_back({changes, least_harm});
    return;
  }
  for (const Change* change : changes) {
    causes_.push_back({{change}, least_harm});
  }
}

void CauseSearch::find_all() {
  if (suspects_.empty()) {
    return;
  }
  const double least_harm = runs_.least_harm(all_but({}));
  ChangeSet left = suspects_;
  for (int minor = 0; minor < most_minor_causes && harms(left, {}, least_harm);) {
    const ChangeSet found = minimal(narrow(left, {}));
    left = without(left, found);
    if (harms(found, {}, leniency * least_harm)) {
      add_cause(found, least_harm);
      minor = 0;
    } else {
      ++minor;
    }
  }
  find_partners(least_harm);
  join_interacting(least_harm);
}

bool CauseSearch::is_worse_together(const Change* first, const Change* second) {
  if (!first->entities.empty() && first->entities == second->entities) {
    return false;
  }
  try {
    const Contrast excess = runs_.contrast({{all_but({}), 1 - 2 * interaction_factor},
                                            {all_but({first}), interaction_factor},
                                            {all_but({second}), interaction_factor},
                                            {all_but(united({first}, {second})), -1}},
                                           runs_.rough_size());
    return excess.mean > settling_errors * excess.error;
  } catch (const OutOfRuns&) {
    return false;  // both are accused all the same
  }
}

/// Members that stand in for each other may each do a little harm, and far more together. Their
/// single harms would leave most of the loss unexplained, so the pair takes their place.
void CauseSearch::join_interacting(double least_harm) {
  ChangeSet singles;
  for (const Cause& cause : causes_) {
    if (cause.changes.size() == 1 && singles.size() < most_causes_to_pair) {
      singles.push_back(cause.changes.front());
    }
  }
  for (std::size_t second = 1; second < singles.size(); ++second) {
    for (const Change* first : std::span(singles).first(second)) {
      if (is_worse_together(first, singles[second])) {
        const ChangeSet pair = united({first}, {singles[second]});
        std::erase_if(causes_,
                      [&](const Cause& cause) { return without(cause.changes, pair).empty(); });
        causes_.push_back({pair, least_harm});
      }
    }
  }
}

/// A suspect may do harm only with one that is in a cause already, as the third of three members of
/// which any two must work. Each cause is therefore put back, a joint one without one of its parts.
void CauseSearch::find_partners(double least_harm) {
  for (const Cause& cause : std::vector(causes_)) {
    const double threshold = std::max(runs_.large_harm(all_but({})), harm_of(cause.changes) / 2);
    for (const Change* change : cause.changes) {
      const ChangeSet context =
          cause.changes.size() == 1 ? cause.changes : without(cause.changes, {change});
      ChangeSet left = others();
      while (harms(left, context, threshold)) {
        const ChangeSet partners = narrow(left, context);
        if (!harms(partners, context, leniency * threshold)) {
          break;
        }
        causes_.push_back({united(context, partners), least_harm});
        left = without(left, partners);
      }
    }
  }
}

void CauseSearch::find_dominant() {
  if (suspects_.empty()) {
    return;
  }
  const double large = runs_.large_harm(all_but({}));
  if (!harms(suspects_, {}, large)) {
    return;
  }
  constexpr double dominant_share = 0.6;
  const ChangeSet found = narrow(suspects_, {});
  if (found.size() == 1 && harms(found, {}, std::max(large, dominant_share * harm_of(suspects_)))) {
    causes_.push_back({found, large});
  }
}

void CauseSearch::find_cumulative() {
  const ChangeSet left = others();
  if (left.size() < 2) {
    return;
  }
  // Values that have scattered a little both ways explain nothing, though the lower ones do harm.
  constexpr double share_of_drop = 0.2;
  const double least_harm = runs_.least_harm(all_but({}));
  if (!harms(left, {}, std::max(least_harm, share_of_drop * harm_of(suspects_)))) {
    return;
  }
  for (const ChangeSet& sort : by_sort(left)) {
    if (sort.size() > 1 && harms(sort, {}, least_harm)) {
      causes_.push_back({sort, least_harm, true});
    }
  }
}

}  // namespace sosie::localization
