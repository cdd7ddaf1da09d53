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

/// One of `count` disjoint parts of the drawn mutants, numbered from 1.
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
  /// Whether mutants are only screened and sampled, and not run.
  bool only_lists = false;
  Shard shard = {};
};

struct Entry {
  Mutant mutant;
  MutantVerdict verdict;
};

struct Findings {
  /// The mutants that were drawn, and those that screening found invalid, equivalent or duplicate.
  std::vector<Entry> entries = {};
  /// The number of mutants that could have been drawn, and the number that were.
  std::int64_t population = 0;
  std::int64_t drawn = 0;
  /// False if the population is an upper bound, since it counts mutants that were not screened.
  bool is_population_exact = true;
  /// If only a sample was run, the confidence interval for the score of the whole population.
  std::optional<Range> interval = {};
  Subset subset = {};

  [[nodiscard]] std::int64_t count(Status status) const;
  /// The share of killed mutants among those that were killed or survived. It is empty if there are
  /// none.
  [[nodiscard]] std::optional<double> score() const;
  /// The score of one test alone.
  [[nodiscard]] std::optional<double> score_of(std::size_t test) const;
  [[nodiscard]] std::int64_t kills_of(std::size_t test) const;
  /// The number of mutants that this test kills, and no other.
  [[nodiscard]] std::int64_t sole_kills_of(std::size_t test) const;
  /// For each test, the tests that it subsumes: those that kill something, and nothing that it does
  /// not kill.
  [[nodiscard]] std::vector<std::vector<std::size_t>> subsumed(std::size_t tests) const;
};

/// Screens out the mutants that are invalid, equivalent or duplicates, samples the rest, and runs
/// every test on the sample.
Findings run_campaign(MutationSubject& mutation_subject, const Catalogue& mutants, const Plan& plan,
                      Session& session);

}  // namespace sosie::mutation
