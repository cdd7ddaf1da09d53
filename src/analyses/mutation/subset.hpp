#pragma once

#include <vector>

namespace sosie::mutation {

struct Subset {
  std::vector<std::size_t> tests;
  /// False if the search gave up, and a smaller one may exist.
  bool is_smallest = true;
};

/// The smallest set of tests that kills every mutant that any test kills. Each entry of `killers`
/// lists the tests that kill one mutant, in ascending order.
Subset smallest_subset(std::vector<std::vector<std::size_t>> killers);

}  // namespace sosie::mutation
