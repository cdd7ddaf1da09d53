#pragma once

#include "formats/jani/assignments.hpp"

namespace sosie::jani {

struct Destination {
  /// Its probability, or its rate if `Edge::has_destination_rates` is set.
  Expr weight;
  std::vector<Update> updates = {};
  /// The assignments to the variables that hold the automata's locations.
  std::vector<Assignment> moves = {};
  Effect effect = {};  ///< the combined effect of `updates`
};

/// A typed edge of one automaton, or of several that move together.
struct Edge {
  Expr guard;
  Span span;
  std::optional<Expr> rate = {};
  std::vector<Destination> destinations = {};
  /// Whether each destination has a rate of its own, and the edge has none.
  bool has_destination_rates = false;
};

/// The edges with which one automaton can take part in a synchronisation vector.
struct Participant {
  std::size_t module = 0;
  std::vector<Edge> edges = {};
};

/// Replaces the participants that pass values to each other or write the same variable by a single
/// one, which has an edge for each combination of their edges. This is needed because the engine
/// lets each participant choose and assign independently, from the state before the transition.
/// Throws `InputError` if there are too many combinations.
void compose_dependent(std::vector<Participant>& participants, Scope& scope, const Span& vector);

}  // namespace sosie::jani
