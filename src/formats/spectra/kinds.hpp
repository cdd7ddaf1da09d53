#pragma once

#include "model/graph.hpp"

namespace sosie::spectra {

/// Sorts entities into kinds by their names. The graph has its constituents first, with these
/// keys, and then its links.
void guess_kinds(const std::vector<std::string>& keys, Graph& graph);

}  // namespace sosie::spectra
