#pragma once

#include "subjects/machine/run/implementation.hpp"
#include "subjects/machine/testing/specification.hpp"

namespace sosie::machines {

/// The `limit` of a search that has run out of memory.
constexpr std::string_view out_of_memory = "the memory is used up";

struct Difference {
  /// A shortest trace of the specification, followed by an output or quiescence of the
  /// implementation that is not allowed after it. Empty if none was found.
  Trace witness = {};
  /// Why the search is incomplete. Empty if it is complete.
  std::string limit = {};

  [[nodiscard]] bool conforms() const { return witness.empty() && limit.empty(); }
};

/// Searches the product of the two breadth first for a violation of ioco.
///
/// The product may be quadratic in the size of the model. Once `exact_pairs` pairs have repeated a
/// state of the implementation, the search skips each pair that follows from others by
/// transitivity, as Hopcroft and Karp do. What it finds is still a violation, and a shortest one if
/// the model is deterministic and accepts every input. If it then finds none, it starts again
/// without skipping.
Difference shortest_difference(const Specification& specification, Implementation& implementation,
                               const lts::Budget& budget, std::size_t exact_pairs = 20'000);

}  // namespace sosie::machines
