#pragma once

#include <set>

#include "lts/graph.hpp"

namespace sosie::lts {

/// Returns the test without the steps that lead to the verdict fail, since those describe what must
/// not happen.
Graph without_failures(const Graph& test, const Labels& labels);

struct Merger {
  /// The smallest deterministic system with the traces of all tests.
  Graph merged;
  /// The size of the determinised union before it is minimised.
  std::size_t shared_states = 0;
  std::size_t shared_transitions = 0;
  /// For each test, whether it has a trace that no other test has. A different verdict alone does
  /// not count.
  std::vector<bool> adds_a_trace;
};

/// Throws `LimitReached`.
Merger merge(const std::vector<Graph>& tests, const std::set<Label>& verdicts,
             const Budget& budget);

}  // namespace sosie::lts
