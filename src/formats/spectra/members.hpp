#pragma once

#include "formats/spectra/columns.hpp"
#include "model/spectra.hpp"
#include "support/diagnostic.hpp"

namespace sosie::spectra {

/// Gives `spectra` its graph, and its records, one for each team of the table, their members.
void read_members(const Teams& teams, const Columns& columns, Spectra& spectra,
                  std::vector<Diagnostic>& warnings);

}  // namespace sosie::spectra
