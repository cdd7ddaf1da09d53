#pragma once

#include "subjects/energy/mutant_checker.hpp"

namespace sosie::energy {

/// What a suite was chosen from.
struct Candidates {
  std::int64_t given = 0;
  std::int64_t random = 0;
  std::int64_t from_solver = 0;
  /// The ids of the mutants that no given or random test kills, but one of the solver's.
  std::vector<std::string> solver_kills = {};
  bool is_smallest = true;
};

struct Suite {
  std::vector<SignalTest> tests;
  Candidates candidates;
};

/// Adds so many random tests to the given ones, and the solver's for the mutants that are left.
/// Then it keeps the fewest with the same kills.
Suite generate_suite(std::vector<SignalTest> given, std::int64_t random_tests,
                     const std::vector<mutation::PendingMutant>& pending_mutants,
                     MutantChecker& checker, mutation::Session& session);

}  // namespace sosie::energy
