#pragma once

#include <string>

#include "support/source.hpp"

namespace sosie {

/// In the unified format that `patch` reads, with so many lines of context. Empty if they are
/// equal.
std::string unified_diff(const Source& before, const Source& after, std::size_t context);

/// The whole lines of each from the first that differs to the last.
std::pair<Span, Span> differing_lines(const Source& before, const Source& after);

}  // namespace sosie
