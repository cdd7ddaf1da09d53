// Finds the inputs that each leaf state may ignore, without running the machine. It walks from the
// state to the root and collects the guards of the transitions for the input. An unguarded
// transition or a deferral on the way means that the input is never ignored.

#include "subjects/machine/ignored_inputs.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/machines/scxml_events.hpp"

namespace sosie::machines {
namespace {

/// Empty if the state, or one around it, always takes or defers the input.
std::optional<IgnoredInput> ignored_in(VertexId state, Label input, const Machine& machine,
                                       const Alphabet& alphabet) {
  IgnoredInput ignored{state, input};
  for (VertexId at = state; at != no_vertex; at = machine.vertices[at].parent) {
    if (std::ranges::count(machine.vertices[at].deferred, input) > 0) {
      return std::nullopt;
    }
    for (const Transition& transition : machine.vertices[at].transitions) {
      if (!waits_for(transition, input, machine, alphabet)) {
        continue;
      }
      if (!transition.guard) {
        return std::nullopt;
      }
      const auto* constant = transition.guard->as<expr::Literal>();
      if (constant == nullptr) {
        ignored.guards.push_back(&*transition.guard);
      } else if (constant->value != 0) {
        return std::nullopt;
      }
    }
  }
  return ignored;
}

}  // namespace

bool waits_for(const Transition& transition, Label input, const Machine& machine,
               const Alphabet& alphabet) {
  return std::ranges::any_of(transition.events, [&](Label event) {
    return event == input || (machine.notation == Machine::Notation::scxml &&
                              fits(alphabet.name(event), alphabet.name(input)));
  });
}

std::vector<IgnoredInput> ignored_inputs(const Machine& machine, const Alphabet& alphabet) {
  std::vector<IgnoredInput> all;
  for (VertexId id = 0; id < machine.vertices.size(); ++id) {
    const Vertex& state = machine.vertices[id];
    if (state.kind != Vertex::Kind::state || !state.children.empty() ||
        state.span.source != machine.source) {
      continue;
    }
    for (const Label input : machine.inputs) {
      if (std::optional<IgnoredInput> ignored = ignored_in(id, input, machine, alphabet)) {
        all.push_back(std::move(*ignored));
      }
    }
  }
  return all;
}

}  // namespace sosie::machines
