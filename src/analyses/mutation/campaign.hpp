#pragma once

#include "analyses/mutation/subset.hpp"
#include "analyses/mutation/verdict.hpp"
#include "support/range.hpp"

namespace sosie::mutation {

/// How many of the mutants that can be run are drawn: a share of them, or a number.
struct SampleSize {
  double share = 1;
  std::optional<std::int64_t> count = {};
};

/// One of so many disjoint parts of the drawn mutants, counted from 1.
struct Shard {
  std::int64_t number = 1;
  std::int64_t count = 1;
};

struct Plan {
  /// The ids of the mutants to leave out. Their duplicates are left out too.
  std::vector<std::string> excluded = {};
  SampleSize sample = {};
  std::uint64_t seed = 0;
  double confidence = 0.95;
  /// Whether mutants are only screened and sampled.
  bool only_lists = false;
  Shard shard = {};
};

struct Entry {
  Mutant mutant;
  MutantVerdict verdict;
};

struct Findings {
  /// Those that were drawn, and all that were set apart.
  std::vector<Entry> entries;
  /// The mutants that could have been drawn, and those that were.
  std::int64_t population = 0;
  std::int64_t drawn = 0;
  /// If only a sample was run, the confidence interval for the score of the whole population.
  std::optional<Range> interval = {};
  Subset subset = {};

  [[nodiscard]] std::int64_t count(Status status) const;
  /// The killed mutants among those that were killed or survived; empty if there are none.
  [[nodiscard]] std::optional<double> score() const;
  /// The same for one test alone.
  [[nodiscard]] std::optional<double> score_of(std::size_t test) const;
  [[nodiscard]] std::int64_t kills_of(std::size_t test) const;
  /// The number of mutants that this test kills, and no other.
  [[nodiscard]] std::int64_t sole_kills_of(std::size_t test) const;
  /// For each test, the others that kill something, and nothing that it does not.
  [[nodiscard]] std::vector<std::vector<std::size_t>> subsumed(std::size_t tests) const;
};

/// Sets apart the mutants that are invalid, equivalent or duplicates, draws from the rest, and has
/// every test try those.
Findings run_campaign(MutationSubject& mutation_subject, std::vector<Mutant> mutants,
                      const Plan& plan, Session& session);

}  // namespace sosie::mutation
