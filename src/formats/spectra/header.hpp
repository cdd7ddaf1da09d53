#pragma once

#include "formats/spectra/csv.hpp"

namespace sosie::spectra {

struct Header {
  Row row;
  CsvReader rest;  ///< the rows below it
};

/// Finds the separator, and the header below any titles. Throws `InputError` if there is none.
Header find_header(const Source& source);

}  // namespace sosie::spectra
