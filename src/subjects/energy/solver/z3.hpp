#pragma once

#include <atomic>

#include "subjects/energy/solver/formula.hpp"

namespace sosie::energy::solver {

struct SolverBudget {
  /// It counts Z3's own units of work and not seconds, so that answers are reproducible.
  std::int64_t budget = 0;
  const std::atomic<bool>& interrupt;
};

enum class Answer : std::uint8_t { yes, no, unknown };

struct Solution {
  Answer answer = Answer::unknown;
  /// The values of the variables that the condition depends on.
  std::map<Part, std::int64_t> values = {};
};

/// Throws `InputError` if Sosie was built without Z3.
void require_solver();

/// Whether the condition can hold.
Solution solve(const Formula& formula, Part condition, const SolverBudget& effort);

}  // namespace sosie::energy::solver
