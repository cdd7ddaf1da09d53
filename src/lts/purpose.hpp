#pragma once

#include <map>

#include "lts/pattern.hpp"
#include "lts/system.hpp"

namespace sosie::lts {

/// A deterministic automaton that watches the visible steps of a system, and accepts or refuses.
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
    /// Where a label leads that no edge matches. Without it, the purpose stays.
    std::optional<State> otherwise = {};
  };

  State start = 0;
  std::map<State, Node> nodes;

  /// Quiescence moves it only where an edge names that. Throws `InputError` if two edges match, and
  /// lead apart.
  [[nodiscard]] State after(State state, const std::string& label) const;
};

}  // namespace sosie::lts
