#pragma once

#include <vector>

#include "subjects/model/mutant_sharing.hpp"

namespace sosie::subjects {

/// A mutant that has runs to make in one batch of tests.
struct OpenJob {
  std::size_t batch = 0;
  const SharedWork* shared = nullptr;
  std::size_t largest_group = 1;
};

/// How many mutants may take turns, if so many runs of the original have taken so many seconds.
std::size_t largest_group_for(std::int64_t runs, double seconds);

/// Divides jobs into groups whose runs are to be interleaved, in the order in which threads should
/// take them. A group lists places in `jobs`, which have one batch and one schema, or none.
std::vector<std::vector<std::size_t>> groups_of(const std::vector<OpenJob>& jobs, int threads);

}  // namespace sosie::subjects
