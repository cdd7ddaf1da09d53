// Input-output conformance (ioco, Tretmans 1996): after each suspension trace of the specification,
// every output of the implementation, quiescence included, must be one that the specification
// allows.
//
// Both suspension automata are deterministic, so each trace leads to one pair of their states, and
// it is enough to compare the outputs in each reachable pair. The search is breadth first, so the
// first violation is a shortest one. Only the inputs that the specification allows are followed.

#include "lts/ioco.hpp"

#include "lts/pair_search.hpp"
#include "lts/suspension.hpp"

namespace sosie::lts {

Conformance check_ioco(System& specification, System& implementation, Directions& directions,
                       const Budget& budget) {
  Suspension expected(specification, directions, budget);
  Suspension actual(implementation, directions, budget);
  PairSearch search({expected.initial(), actual.initial()}, budget);
  Conformance found;
  while (found.violation.empty() && search.advance()) {
    const auto [expected_set, actual_set] = search.current();
    const Transitions allowed = expected.successors(expected_set);
    for (const auto& [label, target] : actual.successors(actual_set)) {
      if (directions.is_input(label)) {
        continue;
      }
      if (const Transitions match = with_label(allowed, label); !match.empty()) {
        search.reach(label, {match.front().target, target});
      } else if (found.violation.empty()) {
        found.violation = search.trace_with(label);
      }
    }
    found.allowed.clear();
    for (const auto& [label, target] : allowed) {
      if (!directions.is_input(label)) {
        found.allowed.push_back(label);
      } else if (found.violation.empty()) {
        const Suspension::Reaction reaction = actual.after_input(actual_set, label);
        search.reach(label, {target, reaction.target});
        found.swallowed = reaction.may_swallow ? found.swallowed.value_or(label) : found.swallowed;
      }
    }
  }
  return found;
}

}  // namespace sosie::lts
