#pragma once

#include "formats/spectra/headings.hpp"
#include "model/spectra.hpp"
#include "support/diagnostic.hpp"

namespace sosie {

/// Reads a table with one row for each team. Throws `InputError` if it is wrong or ambiguous.
Spectra read_spectra(const Source& source, std::vector<Diagnostic>& warnings,
                     const spectra::GivenRoles& roles = {});

}  // namespace sosie
