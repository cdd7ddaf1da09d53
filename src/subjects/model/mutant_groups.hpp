#pragma once

#include <vector>

#include "subjects/model/mutant_sharing.hpp"

namespace sosie::subjects {

/// A mutant that has runs to make in one batch of tests.
struct OpenJob {
  std::size_t batch = 0;
  const SharedWork* shared = nullptr;
};

/// Divides jobs into groups whose runs are to be interleaved, in the order in which threads should
/// take them. A group lists places in `jobs`, which have one batch and one schema, or none. Unless
/// `may_interleave`, each has one member.
std::vector<std::vector<std::size_t>> groups_of(const std::vector<OpenJob>& jobs, int threads,
                                                bool may_interleave);

}  // namespace sosie::subjects
