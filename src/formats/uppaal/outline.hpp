#pragma once

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

Outline outline_of(const Source& source, const Document& document, const Notes& notes,
                   const std::vector<Span>& criteria);

/// It writes the given constants in, and stores the goals that the file lacks.
Amendments amendments_for(const Remainder& remainder, const Source& source,
                          const Document& document, const Notes& notes,
                          const GivenConstants& given);

}  // namespace sosie::uppaal
