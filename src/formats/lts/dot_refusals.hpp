#pragma once

#include "formats/lts/dot_labels.hpp"

/// These functions throw `InputError` for a drawing that says more than a transition system can
/// express.
namespace sosie::formats::dot {

void refuse_edge_attributes(const Edge& edge);
/// In a Mealy machine, an `xlabel` is taken for a name.
void refuse_state_attributes(const Node& node, bool is_mealy);

/// Refuses edges whose labels give probabilities. `labels` has the lines of each edge.
void refuse_probabilities(const Drawing& drawing, const std::vector<Lines>& labels);

}  // namespace sosie::formats::dot
