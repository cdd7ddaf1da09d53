#pragma once

#include "subjects/energy/mutant_checker.hpp"

namespace sosie::energy {

/// The numbers of tests that a suite was chosen from, by their origin.
struct Candidates {
  std::int64_t given = 0;
  std::int64_t random = 0;
  std::int64_t from_solver = 0;
  /// The ids of the mutants that only tests from the solver kill.
  std::vector<std::string> solver_kills = {};
  /// Whether it is certain that no smaller suite of these tests kills the same mutants.
  bool is_smallest = true;
};

struct Suite {
  std::vector<SignalTest> tests;
  Candidates candidates;
};

/// Adds random tests to the given ones, and tests from the solver for the mutants that survive.
/// Then it keeps the fewest tests that kill the same mutants.
Suite generate_suite(std::vector<SignalTest> given, std::int64_t random_tests,
                     const mutation::PendingMutants& pending_mutants, MutantChecker& checker,
                     mutation::Session& session);

}  // namespace sosie::energy
