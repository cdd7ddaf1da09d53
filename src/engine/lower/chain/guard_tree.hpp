#pragma once

#include <optional>

#include "engine/lower/chain/alternatives.hpp"

namespace sosie::engine {

/// Consecutive alternatives of a chain, with a test that fails only if none of them is enabled.
struct GuardTree {
  struct Test {
    VariableId variable = 0;
    Range range;  ///< both ends are finite
  };

  std::size_t first = 0;
  std::size_t end = 0;
  std::optional<Test> test = {};
  /// Either none, or the two halves.
  std::vector<GuardTree> halves = {};
};

/// The result is empty unless there are many alternatives, and the tests skip nearly all of them.
std::optional<GuardTree> guard_tree_of(const Model& chain,
                                       const std::vector<Alternative>& alternatives);

}  // namespace sosie::engine
