#pragma once

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

Outline outline_of(const Source& source, const Document& document, const Notes& notes,
                   const std::vector<Span>& criteria);

/// Writes the constants from the command line into the slice, and adds the goals that the file does
/// not store as queries.
Amendments amendments_for(const Remainder& remainder, const Source& source,
                          const Document& document, const Notes& notes,
                          const GivenConstants& given);

}  // namespace sosie::uppaal
