#pragma once

#include "formats/uppaal/syntax.hpp"

namespace sosie::uppaal {

/// Parses an UPPAAL file. Its queries are only located, and are parsed when they are asked for.
/// Throws `InputError`.
Document parse_document(const Source& source);

/// The queries of a `.q` file, without the empty ones.
std::vector<Span> queries_in(const Source& source);

}  // namespace sosie::uppaal
