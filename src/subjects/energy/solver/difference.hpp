#pragma once

#include "subjects/energy/replay.hpp"
#include "subjects/energy/solver/z3.hpp"

namespace sosie::energy::solver {

struct Difference {
  Answer answer = Answer::unknown;
  /// If the answer is `yes`, inputs that show the difference.
  InputValues values = {};
  /// If the answer is `unknown`, the reason. Empty if the budget ran out.
  std::string obstacle = {};
  /// When the inputs change and the energy is compared. `MutantChecker` fills it in.
  Moments moments = {};
};

/// Whether there are inputs on which the original does not fail, and on which the mutant fails or
/// differs by more than the threshold at a sample. The mutant's inputs begin with the original's.
/// `usual` gives the moments, and the values of the inputs that do not matter.
Difference find_difference(const Architecture& original, const Architecture& mutant,
                           const SignalThreshold& threshold, const Stimulus& usual,
                           const SolverBudget& effort);

/// Whether there are inputs on which a behaviour divides by zero or overflows.
Difference find_fault(const Architecture& architecture, const Stimulus& usual,
                      const SolverBudget& effort);

}  // namespace sosie::energy::solver
