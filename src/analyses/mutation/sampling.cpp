// Rejection sampling of the valid, distinct mutants, without replacement.
//
// Mutants are taken in the order of a hash of the seed and their id, and screened until the sample
// is full. So a larger sample contains a smaller one, and an edit of the subject leaves most of a
// sample as it was. Screening gives a digest of a mutant's meaning, which finds those that are
// equivalent to the original or to each other without a run.
//
// Of the mutants with one meaning, only the first in the list is accepted. To accept the first in
// the random order would favour meanings that many mutants have. So a mutant is screened together
// with the earlier ones that may be its duplicates, which are those with its `duplicate_key`.

#include "analyses/mutation/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <span>

#include "support/random.hpp"

namespace sosie::mutation {
namespace {

using Positions = std::vector<std::size_t>;

/// Screens mutants on demand, each at most once.
class Screener {
 public:
  Screener(const MutationSubject& mutation_subject, const std::vector<Mutant>& mutants,
           const Plan& plan, Session& session)
      : subject_(mutation_subject),
        mutants_(mutants),
        session_(session),
        only_lists_(plan.only_lists),
        original_(mutation_subject.screen(mutation_subject.source()).meaning),
        excluded_ids_(plan.excluded.begin(), plan.excluded.end()),
        screenings_(mutants.size()),
        keys_(mutants.size()) {
    Positions own;
    Positions excluded;
    for (std::size_t at = 0; at < mutants.size(); ++at) {
      if (mutants[at].file != nullptr) {
        own.push_back(at);
      } else if (!original_.empty()) {  // without meanings, there are no duplicates
        keys_[at] = subject_.duplicate_key(mutants[at]);
        unscreened_with_key_[keys_[at]].insert(at);
      }
      if (excluded_ids_.contains(mutants[at].id)) {
        excluded.push_back(at);
      }
    }
    // The user's own versions have no key, and any mutant may be a duplicate of one.
    screen(own);
    screen(excluded);
    for (const std::size_t at : excluded) {
      if (const std::string& meaning = screenings_[at]->meaning;
          !meaning.empty() && meaning != original_) {
        excluded_meanings_.insert(meaning);
      }
    }
  }

  /// Screens these mutants, and the earlier ones that may be their duplicates.
  void screen(std::span<const std::size_t> asked) {
    Positions needed;
    const auto need = [&](std::size_t at) {
      if (!screenings_[at]) {
        screenings_[at].emplace();
        needed.push_back(at);
      }
    };
    for (const std::size_t at : asked) {
      std::set<std::size_t>& alike = unscreened_with_key_[keys_[at]];
      const auto end = alike.upper_bound(at);
      std::for_each(alike.begin(), end, need);
      alike.erase(alike.begin(), end);
      need(at);
    }
    session_.for_each(needed.size(), [&](std::size_t task) {
      const Mutant& mutant = mutants_[needed[task]];
      screenings_[needed[task]] =
          only_lists_ ? subject_.screen(text_of(mutant)) : subject_.screen_mutant(mutant);
    });
    for (const std::size_t at : needed) {
      std::size_t& first = first_with_.emplace(screenings_[at]->meaning, at).first->second;
      first = std::min(first, at);
    }
  }

  [[nodiscard]] bool is_excluded(std::size_t at) const {
    return excluded_ids_.contains(mutants_[at].id) ||
           (screenings_[at] && excluded_meanings_.contains(screenings_[at]->meaning));
  }

  /// The verdict on a screened mutant, which is `unknown` if only runs can tell.
  [[nodiscard]] MutantVerdict verdict_on(std::size_t at) const {
    const auto& [objection, meaning] = *screenings_[at];
    if (!objection.empty()) {
      return {.status = Status::invalid, .reason = objection};
    }
    if (meaning.empty()) {
      return {};
    }
    if (meaning == original_) {
      return {.status = Status::equivalent, .reason = subject_.no_way_to_differ};
    }
    if (const std::size_t first = first_with_.at(meaning); first != at) {
      const std::string& id = mutants_[first].id;
      return {.status = Status::invalid, .duplicate_of = id, .reason = "a duplicate of " + id};
    }
    return {};
  }

 private:
  const MutationSubject& subject_;
  const std::vector<Mutant>& mutants_;
  Session& session_;
  bool only_lists_;
  std::string original_;
  std::set<std::string> excluded_ids_;
  std::set<std::string> excluded_meanings_;
  std::vector<std::optional<Screening>> screenings_;
  std::vector<std::string> keys_;
  std::map<std::string, std::set<std::size_t>> unscreened_with_key_;
  /// The first screened mutant with each meaning.
  std::map<std::string, std::size_t> first_with_;
};

Positions random_order(const std::vector<Mutant>& mutants, std::uint64_t seed) {
  std::vector<std::uint64_t> hashes(mutants.size());
  std::ranges::transform(mutants, hashes.begin(), [&](const Mutant& mutant) {
    return random::derive(random::run_key(seed, 0), random::key_of(mutant.id));
  });
  Positions order(mutants.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, {}, [&](std::size_t at) { return std::pair(hashes[at], at); });
  return order;
}

std::int64_t size_of(const SampleSize& sample, std::int64_t population) {
  // The last factor absorbs rounding errors, so that 10% of 30 is not rounded up to 4.
  const double share = std::ceil(sample.share * static_cast<double>(population) * (1 - 1e-12));
  return sample.count.value_or(static_cast<std::int64_t>(share));
}

}  // namespace

Findings draw_sample(const MutationSubject& mutation_subject, std::vector<Mutant> mutants,
                     const Plan& plan, Session& session) {
  Screener screener(mutation_subject, mutants, plan, session);
  const Positions order = random_order(mutants, plan.seed);
  // A share is one of the whole population, which is known only when all have been screened.
  const std::size_t wanted =
      plan.sample.count ? static_cast<std::size_t>(*plan.sample.count) : order.size();
  std::map<std::size_t, MutantVerdict> reported;
  Positions accepted;
  const auto examine = [&](std::size_t at) {
    if (screener.is_excluded(at)) {
      return false;
    }
    MutantVerdict verdict = screener.verdict_on(at);
    const bool can_run = verdict.status == Status::unknown;
    if (!can_run) {
      reported.emplace(at, std::move(verdict));
    }
    return can_run;
  };
  std::span<const std::size_t> rest = order;
  while (accepted.size() < wanted && !rest.empty()) {
    const auto round = rest.first(std::min(wanted - accepted.size(), rest.size()));
    screener.screen(round);
    std::ranges::copy_if(round, std::back_inserter(accepted), examine);
    rest = rest.subspan(round.size());
  }

  Findings findings{.population = std::ssize(accepted)};
  for (const std::size_t at : rest) {
    const bool is_own = mutants[at].file != nullptr;
    if (is_own ? examine(at) : !screener.is_excluded(at)) {
      ++findings.population;
      findings.is_population_exact &= is_own;
    }
  }
  const std::int64_t sampled = size_of(plan.sample, findings.population);
  for (std::int64_t place = plan.shard.number - 1; place < std::min(sampled, std::ssize(accepted));
       place += plan.shard.count) {
    reported.emplace(accepted[static_cast<std::size_t>(place)], MutantVerdict{});
    ++findings.drawn;
  }
  for (auto& [at, verdict] : reported) {
    findings.entries.push_back({std::move(mutants[at]), std::move(verdict)});
  }
  return findings;
}

}  // namespace sosie::mutation
