#pragma once

#include "subjects/machine/run/implementation.hpp"
#include "subjects/machine/testing/specification.hpp"

namespace sosie::machines {

/// The limit of a search that the memory has ended.
constexpr std::string_view out_of_memory = "the memory is used up";

struct Difference {
  /// A shortest trace of the specification, and then an output of the implementation, or its
  /// quiescence, that is not allowed there. Empty if none was found.
  Trace witness = {};
  /// Why the search has not seen all; empty if it has.
  std::string limit = {};

  [[nodiscard]] bool conforms() const { return witness.empty() && limit.empty(); }
};

/// Searches the product of the two breadth first, for a breach of ioco.
///
/// The product may be as large as the square of the model. Once `exact_pairs` states of the
/// implementation have met a second partner, the search skips each pair that follows from others by
/// transitivity, as Hopcroft and Karp do. What it finds is still a breach, and a shortest one if
/// the model is deterministic and accepts every input. If it then finds none, it starts again, and
/// skips nothing.
Difference shortest_difference(const Specification& specification, Implementation& implementation,
                               const lts::Budget& budget, std::size_t exact_pairs = 20'000);

}  // namespace sosie::machines
