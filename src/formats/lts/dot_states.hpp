#pragma once

#include <optional>

#include "formats/lts/dot_syntax.hpp"

/// Interprets the nodes of a drawing: the initial state, outputs and acceptance. All functions
/// throw `InputError`.
namespace sosie::formats::dot {

/// Removes the arrow to the initial state, and all else that is neither a state nor a transition.
/// Returns the initial state if one is marked.
std::optional<std::size_t> take_initial_state(Drawing& drawing);

/// Returns the initial state as CADP marks it, as the only node with `peripheries=2`, and removes
/// that attribute.
std::optional<std::size_t> take_circled_state(Drawing& drawing);

/// What the labels of the states say beside their names.
struct StateOutputs {
  /// The output of each node. Empty if the labels are only names.
  std::vector<std::string> texts = {};
  /// Whether each output follows a name, as in `s0|on`. Otherwise it is the whole label.
  bool follow_names = false;
  const Node* example = nullptr;
  /// Whether the texts could be names instead: no `|` or `/` marks them as outputs, and they all
  /// differ.
  bool could_be_names = false;
};

StateOutputs outputs_of(const Drawing& drawing);

/// Returns a node such as `s1` with the label `1`, which could be its name or its output, or null
/// if there is none.
const Node* labelled_by_number(const Drawing& drawing);

/// Refuses accepting states, which a transition system does not have. They pass only if nothing is
/// lost: if all states accept, or if the outputs after their names tell which do.
void refuse_acceptance(const Drawing& drawing, const StateOutputs& outputs);

}  // namespace sosie::formats::dot
