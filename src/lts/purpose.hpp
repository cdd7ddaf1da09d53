#pragma once

#include <map>

#include "lts/pattern.hpp"
#include "lts/system.hpp"

namespace sosie::lts {

/// A test purpose: a deterministic automaton that follows the visible steps of a system, and
/// accepts or refuses the trace.
struct Purpose {
  enum class Acceptance : std::uint8_t { open, accept, refuse };

  struct Edge {
    Pattern pattern;
    State target;
    Span span;
  };

  struct Node {
    Acceptance verdict = Acceptance::open;
    std::vector<Edge> edges = {};
    /// The target for labels that no edge matches. Without it, they leave the state unchanged.
    std::optional<State> otherwise = {};
  };

  State start = 0;
  std::map<State, Node> nodes;

  /// Returns the state after a label. Quiescence follows only an edge that names it literally.
  /// Throws `InputError` if two matching edges have different targets.
  [[nodiscard]] State after(State state, const std::string& label) const;
};

}  // namespace sosie::lts
