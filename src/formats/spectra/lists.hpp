#pragma once

#include "formats/spectra/teams.hpp"

namespace sosie::spectra {

/// Returns the names in a cell, which may be a list as Python or R prints it. A pair such as `(A,
/// B)` in a list is a link. Throws `InputError` if the brackets do not match.
std::vector<std::string> split_list(const Cell& cell, std::string_view separators);

}  // namespace sosie::spectra
