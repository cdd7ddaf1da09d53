#pragma once

#include "lts/directions.hpp"
#include "lts/graph.hpp"
#include "lts/purpose.hpp"

namespace sosie::lts {

enum class TestShape : std::uint8_t {
  /// Each state gives one input or awaits the outputs, whichever leads to a pass soonest.
  controllable,
  /// Each state offers every input after which a pass is still possible.
  complete
};

struct SelectedTest {
  /// Empty if no trace of the system is accepted.
  std::optional<Graph> test = {};
  /// A shortest trace that leads to a pass.
  Trace trace = {};
  std::size_t explored = 0;
  /// Whether the state limit was reached, so that some branches are inconclusive although a pass
  /// may be possible from them.
  bool is_cut_short = false;
};

/// Generates a test of the system for a test purpose. Throws `InputError`, and `LimitReached` if
/// the limit comes before any pass, or before a complete test is finished.
SelectedTest select_test(System& system, const Purpose& purpose, TestShape shape, Labels& labels,
                         Directions& directions, const Budget& budget);

}  // namespace sosie::lts
