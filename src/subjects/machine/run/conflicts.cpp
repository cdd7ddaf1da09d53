// Conflict resolution among the transitions that one event enables in parallel regions. SCXML
// prescribes one result, by `removeConflictingTransitions` in the W3C's algorithm. UML allows any
// maximal set without conflicts, once transitions from inner states have overridden those from
// outer states, so each such set is offered as a choice.

#include "subjects/machine/run/conflicts.hpp"

#include <algorithm>

namespace sosie::machines {
namespace {

bool leave_same_state(const EnabledTransition& one, const EnabledTransition& other,
                      const Machine& machine) {
  return one.domain != no_vertex && other.domain != no_vertex &&
         (one.domain == other.domain || machine.is_within(one.domain, other.domain) ||
          machine.is_within(other.domain, one.domain));
}

bool has_priority(const EnabledTransition& inner, const EnabledTransition& outer,
                  const Machine& machine) {
  return machine.is_within(inner.transition->source, outer.transition->source);
}

/// An internal transition leaves nothing, but conflicts with one that leaves its state.
bool conflict_in_uml(const EnabledTransition& one, const EnabledTransition& other,
                     const Machine& machine) {
  const auto leaves_source_of = [&](const EnabledTransition& leaving,
                                    const EnabledTransition& left) {
    return leaving.domain != no_vertex &&
           machine.is_within(left.transition->source, leaving.domain);
  };
  return leave_same_state(one, other, machine) || leaves_source_of(one, other) ||
         leaves_source_of(other, one);
}

}  // namespace

void resolve_as_in_scxml(std::vector<EnabledTransition>& enabled_transitions,
                         const Machine& machine) {
  std::vector<EnabledTransition> kept;
  for (const EnabledTransition& next : enabled_transitions) {
    const auto conflicts = [&](const EnabledTransition& earlier) {
      return leave_same_state(next, earlier, machine);
    };
    const bool is_preempted = std::ranges::any_of(kept, [&](const EnabledTransition& earlier) {
      return conflicts(earlier) && !has_priority(next, earlier, machine);
    });
    if (!is_preempted) {
      std::erase_if(kept, conflicts);
      kept.push_back(next);
    }
  }
  enabled_transitions = std::move(kept);
}

/// Each maximal set without conflicts holds the first remaining transition or one that conflicts
/// with it, so choosing among those reaches all such sets.
void resolve_as_in_uml(std::vector<EnabledTransition>& enabled_transitions, const Machine& machine,
                       Choices& choices) {
  std::vector<EnabledTransition> open;
  std::ranges::copy_if(
      enabled_transitions, std::back_inserter(open), [&](const EnabledTransition& outer) {
        return std::ranges::none_of(enabled_transitions, [&](const EnabledTransition& inner) {
          return has_priority(inner, outer, machine);
        });
      });
  const auto excludes = [&](const EnabledTransition& one, const EnabledTransition& other) {
    return one.transition == other.transition || conflict_in_uml(one, other, machine);
  };
  std::vector<const Transition*> chosen;
  while (!open.empty()) {
    std::vector<EnabledTransition> conflicting;
    std::ranges::copy_if(
        open, std::back_inserter(conflicting),
        [&](const EnabledTransition& other) { return excludes(open.front(), other); });
    const EnabledTransition winner = conflicting[choices.among(conflicting.size())];
    chosen.push_back(winner.transition);
    std::erase_if(open, [&](const EnabledTransition& other) { return excludes(winner, other); });
  }
  std::erase_if(enabled_transitions, [&](const EnabledTransition& one) {
    return std::ranges::find(chosen, one.transition) == chosen.end();
  });
}

}  // namespace sosie::machines
