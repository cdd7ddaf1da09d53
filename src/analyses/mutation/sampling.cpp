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
#include <functional>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include "support/random.hpp"

namespace sosie::mutation {
namespace {

using Positions = std::vector<std::size_t>;

/// Screens mutants on demand, each at most once.
class Screener {
 public:
  Screener(const MutationSubject& mutation_subject, const Catalogue& mutants, const Plan& plan,
           Session& session)
      : subject_(mutation_subject),
        mutants_(mutants),
        session_(session),
        only_lists_(plan.only_lists),
        original_(mutation_subject.screen(mutation_subject.source()).meaning),
        excluded_ids_(plan.excluded.begin(), plan.excluded.end()),
        keys_(original_.empty() ? 0 : mutants.size()) {
    Positions own;
    Positions excluded;
    for (std::size_t at = 0; at < mutants.size(); ++at) {
      if (mutants.pattern(at).file != nullptr) {
        own.push_back(at);
      } else if (!original_.empty()) {  // without meanings, there are no duplicates
        keys_[at] = subject_.duplicate_key(mutants[at]);
        unscreened_with_key_[keys_[at]].insert(at);
      }
      if (has_excluded_id(at)) {
        excluded.push_back(at);
      }
    }
    // The user's own versions have no key, and any mutant may be a duplicate of one.
    screen(own);
    screen(excluded);
    for (const std::size_t at : excluded) {
      if (const std::string& meaning = screenings_.at(at).meaning;
          !meaning.empty() && meaning != original_) {
        excluded_meanings_.insert(meaning);
      }
    }
  }

  /// Screens these mutants, and the earlier ones that may be their duplicates.
  void screen(std::span<const std::size_t> asked) {
    Positions needed;
    const auto need = [&](std::size_t at) {
      if (screenings_.try_emplace(at).second) {
        needed.push_back(at);
      }
    };
    for (const std::size_t at : asked) {
      if (!keys_.empty()) {
        std::set<std::size_t>& alike = unscreened_with_key_[keys_[at]];
        const auto end = alike.upper_bound(at);
        std::for_each(alike.begin(), end, need);
        alike.erase(alike.begin(), end);
      }
      need(at);
    }
    session_.for_each(needed.size(), [&](std::size_t task) {
      const Mutant mutant = mutants_[needed[task]];
      screenings_.at(needed[task]) =
          only_lists_ ? subject_.screen(text_of(mutant)) : subject_.screen_mutant(mutant);
    });
    for (const std::size_t at : needed) {
      std::size_t& first = first_with_.emplace(screenings_.at(at).meaning, at).first->second;
      first = std::min(first, at);
    }
  }

  [[nodiscard]] bool is_excluded(std::size_t at) const {
    if (excluded_ids_.empty()) {
      return false;
    }
    const auto screened = screenings_.find(at);
    return has_excluded_id(at) ||
           (screened != screenings_.end() && excluded_meanings_.contains(screened->second.meaning));
  }

  /// The verdict on a screened mutant, which is `unknown` if only runs can tell.
  [[nodiscard]] MutantVerdict verdict_on(std::size_t at) const {
    const auto& [objection, meaning] = screenings_.at(at);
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
      const std::string id = mutants_.id(first);
      return {.status = Status::invalid, .duplicate_of = id, .reason = "a duplicate of " + id};
    }
    return {};
  }

 private:
  [[nodiscard]] bool has_excluded_id(std::size_t at) const {
    return !excluded_ids_.empty() && excluded_ids_.contains(mutants_.id(at));
  }

  const MutationSubject& subject_;
  const Catalogue& mutants_;
  Session& session_;
  bool only_lists_;
  std::string original_;
  std::set<std::string> excluded_ids_;
  std::set<std::string> excluded_meanings_;
  std::unordered_map<std::size_t, Screening> screenings_;
  /// Empty if the subject gives no meanings.
  std::vector<std::string> keys_;
  std::map<std::string, std::set<std::size_t>> unscreened_with_key_;
  /// The first screened mutant with each meaning.
  std::map<std::string, std::size_t> first_with_;
};

/// The positions of the mutants in the seed's order. They are in a heap, as a sample needs few.
class RandomOrder {
 public:
  using HashedPositions = std::vector<std::pair<std::uint64_t, std::size_t>>;

  RandomOrder(const Catalogue& mutants, std::uint64_t seed) {
    const std::uint64_t key = random::run_key(seed, 0);
    heap_.reserve(mutants.size());
    for (std::size_t at = 0; at < mutants.size(); ++at) {
      heap_.emplace_back(random::derive(key, random::key_of(mutants.id(at))), at);
    }
    std::ranges::make_heap(heap_, std::greater{});
  }

  /// Removes and returns the next `count`, or as many as are left.
  Positions take(std::size_t count) {
    Positions taken;
    for (; taken.size() < count && !heap_.empty(); heap_.pop_back()) {
      std::ranges::pop_heap(heap_, std::greater{});
      taken.push_back(heap_.back().second);
    }
    return taken;
  }

  /// Those that have not been taken, in no particular order.
  [[nodiscard]] const HashedPositions& rest() const { return heap_; }

 private:
  HashedPositions heap_;
};

std::int64_t size_of(const SampleSize& sample, std::int64_t population) {
  // The last factor absorbs rounding errors, so that 10% of 30 is not rounded up to 4.
  const double share = std::ceil(sample.share * static_cast<double>(population) * (1 - 1e-12));
  return sample.count.value_or(static_cast<std::int64_t>(share));
}

}  // namespace

Findings draw_sample(const MutationSubject& mutation_subject, const Catalogue& mutants,
                     const Plan& plan, Session& session) {
  Screener screener(mutation_subject, mutants, plan, session);
  RandomOrder order(mutants, plan.seed);
  // A share is one of the whole population, which is known only when all have been screened.
  const std::size_t wanted =
      plan.sample.count ? static_cast<std::size_t>(*plan.sample.count) : mutants.size();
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
  while (accepted.size() < wanted && !order.rest().empty()) {
    const Positions round = order.take(wanted - accepted.size());
    screener.screen(round);
    std::ranges::copy_if(round, std::back_inserter(accepted), examine);
  }

  Findings findings{.population = std::ssize(accepted)};
  for (const auto& [hash, at] : order.rest()) {
    const bool is_own = mutants.pattern(at).file != nullptr;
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
    findings.entries.push_back({mutants[at], std::move(verdict)});
  }
  return findings;
}

}  // namespace sosie::mutation
