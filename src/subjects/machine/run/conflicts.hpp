#pragma once

#include "formats/machines/machine.hpp"
#include "subjects/machine/run/choices.hpp"

namespace sosie::machines {

/// One of several transitions that an event enables in the regions of parallel states.
struct EnabledTransition {
  const Transition* transition = nullptr;
  /// It would leave all that is within this state; `no_vertex` if it leaves nothing.
  VertexId domain = no_vertex;
};

/// These keep the transitions that fire, in their order. Two conflict if they would leave the same
/// state, and then the one from the inner state wins. Otherwise SCXML takes the first.
void resolve_as_in_scxml(std::vector<EnabledTransition>& enabled_transitions,
                         const Machine& machine);
/// UML allows either.
void resolve_as_in_uml(std::vector<EnabledTransition>& enabled_transitions, const Machine& machine,
                       Choices& choices);

}  // namespace sosie::machines
