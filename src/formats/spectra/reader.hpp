#pragma once

#include "model/spectra.hpp"

namespace sosie {

/// Reads a table with one row for each team. Throws `InputError` if it is wrong or ambiguous.
Spectra read_spectra(const Source& source, std::vector<std::string>& warnings);

}  // namespace sosie
