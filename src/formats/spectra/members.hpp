#pragma once

#include "formats/spectra/columns.hpp"
#include "model/spectra.hpp"
#include "support/diagnostic.hpp"

namespace sosie::spectra {

/// Builds the graph of entities in `spectra`, and fills in the members of its records. It must
/// already have one record for each team.
void read_members(const Teams& teams, const Columns& columns, Spectra& spectra,
                  std::vector<Diagnostic>& warnings);

}  // namespace sosie::spectra
