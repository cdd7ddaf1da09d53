#pragma once

#include "engine/lower/chain/step_cost.hpp"

namespace sosie::engine {

using ChainState = std::vector<Word>;

/// A cut separates the states in which a variable is at most `most` from the others.
struct Cut {
  VariableId variable = 0;
  Word most = 0;

  auto operator<=>(const Cut&) const = default;
};

/// A node of a tree that divides the states of a chain.
struct Region {
  Box box;
  bool is_visited = false;
  /// A node that is no leaf has a cut, and the numbers of its two halves.
  std::optional<Cut> cut = {};
  std::size_t lower = 0;
  std::size_t upper = 0;
};

/// Divides the states so that most guards are decided within a leaf. `visits` are successive states
/// of some runs, and a step for each leaf that they reach takes about `budget` instructions in all.
/// The root comes first. The result is empty if too little would be gained.
std::vector<Region> regions_of(const Model& model, const std::vector<ChainState>& visits,
                               double budget);

}  // namespace sosie::engine
