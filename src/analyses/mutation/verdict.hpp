#pragma once

#include "analyses/mutation/mutation_subject.hpp"

namespace sosie::mutation {

enum class Status : std::uint8_t { killed, survived, equivalent, invalid, unknown };
/// Why a mutant has survived.
enum class Survival : std::uint8_t {
  not_observed,
  never_fired,
  never_acted_differently,
  effect_too_small
};

std::string_view name_of(Status status);
std::string_view name_of(Survival survival);

/// What a campaign has found of one mutant.
struct MutantVerdict {
  Status status = Status::unknown;
  /// The tests that kill it, by their positions.
  std::vector<std::size_t> killed_by = {};
  /// The killing tests in which every outcome that differs is better than the original's.
  std::vector<std::size_t> better_in = {};
  std::optional<Survival> survival = {};
  std::string duplicate_of = {};
  /// Why it has that status, in words.
  std::string reason = {};
  /// The least p-value of its comparisons, after any correction.
  double p_value = 1;
  std::vector<Trial> trials = {};

  /// Whether every test that kills it does so for an improvement.
  [[nodiscard]] bool is_better() const { return !killed_by.empty() && better_in == killed_by; }
};

/// Decides whether a mutant is killed, from its trial in each test.
MutantVerdict judge(std::vector<Trial> trials, const KillCriterion& criterion,
                    const std::vector<std::string>& tests,
                    const std::vector<OutcomeName>& outcomes);

}  // namespace sosie::mutation
