#pragma once

#include "model/spectra.hpp"

namespace sosie::spectra {

/// Returns the part of a name that entities of one kind share, such as `robot` for `robot[3]`.
std::string stem_of(const std::string& key);

/// Sorts entities into kinds by their names. The graph must have its constituents first, one for
/// each key, and then its links.
void guess_kinds(const std::vector<std::string>& keys, Graph& graph);

/// Adds constituents with unique names to a kind whose members they replace, as `gateway` does in
/// teams of three that otherwise consist of robots.
void merge_unique_names(Spectra& spectra);

}  // namespace sosie::spectra
