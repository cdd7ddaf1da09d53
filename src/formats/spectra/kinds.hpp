#pragma once

#include "model/spectra.hpp"

namespace sosie::spectra {

/// What peers share of their names: `robot` of `robot[3]`.
std::string stem_of(const std::string& key);

/// Sorts entities into kinds by their names. The graph has its constituents first, with these
/// keys, and then its links.
void guess_kinds(const std::vector<std::string>& keys, Graph& graph);

/// Makes constituents with lone names peers of a kind whose slots they take, as `gateway` does in
/// teams of three that are otherwise all robots.
void adopt_stand_ins(Spectra& spectra);

}  // namespace sosie::spectra
