#pragma once

#include <ostream>

#include "lts/graph.hpp"
#include "lts/relabelling.hpp"
#include "support/diagnostic.hpp"

namespace sosie::formats {

/// Reads a DOT graph as a transition system. An edge `in / out` of a Mealy machine becomes the
/// steps `?in` and `!out`, unless `keeps_labels_whole` is set. So does an edge `in` of a Moore
/// machine into a state with the output `out`, unless `reads_only_edges` is set. Throws
/// `InputError`.
lts::Graph read_dot(const Source& source, const lts::LabelMaker& label_for, bool keeps_labels_whole,
                    std::vector<Diagnostic>& warnings, bool reads_only_edges = false);

void write_dot(std::ostream& out, const lts::Graph& graph, const lts::Labels& labels);

}  // namespace sosie::formats
