#pragma once

#include <string>
#include <vector>

#include "formats/machines/machine.hpp"

namespace sosie::machines {

/// An input that a state without substates may ignore.
struct IgnoredInput {
  VertexId state = no_vertex;
  Label input = lts::internal;
  /// The guards of the transitions that take the input in this state. It is ignored while none of
  /// them holds.
  std::vector<const Expr*> guards = {};
};

/// Returns the ignored inputs of the states in the main file, in the order of the states. A
/// deferred input is not ignored.
std::vector<IgnoredInput> ignored_inputs(const Machine& machine, const Alphabet& alphabet);

/// Whether the transition waits for the input, in SCXML also by a prefix or `*`.
bool waits_for(const Transition& transition, Label input, const Machine& machine,
               const Alphabet& alphabet);

}  // namespace sosie::machines
