#pragma once

#include "analyses/slicing/criterion.hpp"
#include "model/model.hpp"

namespace sosie::slicing {

/// What a criterion asks of a Markov chain, beside the values that its variables take in turn.
struct Demands {
  /// Whether a transition that changes none of those variables still matters, by taking a step.
  bool counts_steps = false;
  bool sees_deadlocks = false;
  bool sees_initial_state = false;
};

Demands demands_of(const Model& model, const SlicingCriterion& criterion);

/// The names that a `SliceRecord` uses for the set of all transitions and for the initial state.
constexpr std::string_view all_transitions = "(transitions)";
constexpr std::string_view initial_state = "\"init\"";

/// The variables that the criterion itself reads, with `all_transitions` and `initial_state` if it
/// depends on them.
std::set<std::string> observed_in_chain(const Model& model, const SlicingCriterion& criterion);

}  // namespace sosie::slicing
