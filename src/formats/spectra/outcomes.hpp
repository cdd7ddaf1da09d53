#pragma once

#include "formats/spectra/columns.hpp"
#include "model/spectra.hpp"

namespace sosie::spectra {

/// Adds a record to `spectra` for each team of the table, with its outcome but without its members.
void read_outcomes(const Teams& teams, const Columns& columns, Spectra& spectra);

}  // namespace sosie::spectra
