#pragma once

#include <set>

#include "subjects/energy/solver/formula.hpp"
#include "subjects/energy/timetable.hpp"

namespace sosie::energy::solver {

/// One run of a component. It has the cost of the first branch whose condition holds.
struct Decision {
  std::vector<Part> conditions;
  const std::vector<Branch>* branches = nullptr;
};

/// A test of an architecture, with formulas for its inputs.
struct Unrolling {
  /// For each sample, the runs that have ended since the one before.
  std::vector<std::vector<Decision>> decisions;
  /// A copy of `Timetable::drawn`.
  std::vector<double> drawn;
  /// The architecture fails in the test if one of these conditions holds.
  std::set<Part> faults;
};

/// `inputs` has a value for each input at each change.
Unrolling unrolled(const Architecture& architecture, const Moments& moments,
                   const std::vector<std::vector<Part>>& inputs, Formula& formula);

}  // namespace sosie::energy::solver
