#pragma once

#include "formats/machines/machine.hpp"
#include "subjects/machine/run/choices.hpp"

namespace sosie::machines {

/// One of several transitions that an event enables in the regions of parallel states.
struct EnabledTransition {
  const Transition* transition = nullptr;
  /// The transition would leave all states within this one; `no_vertex` if it leaves none.
  VertexId domain = no_vertex;
};

/// Keeps only the transitions that fire, in their order. Two conflict if they would leave the same
/// state. The one whose source lies within the other's wins, and otherwise the first.
void resolve_as_in_scxml(std::vector<EnabledTransition>& enabled_transitions,
                         const Machine& machine);
/// Resolves conflicts as UML does, where `choices` decides if neither source lies within the other.
void resolve_as_in_uml(std::vector<EnabledTransition>& enabled_transitions, const Machine& machine,
                       Choices& choices);

}  // namespace sosie::machines
