#pragma once

#include <string>

#include "support/source.hpp"

namespace sosie {

/// The changes in the unified format that `patch` reads, with `context` unchanged lines around
/// each. It is empty if the texts are equal.
std::string unified_diff(const Source& before, const Source& after, std::size_t context);

/// The whole lines of each from the first that differs to the last.
std::pair<Span, Span> differing_lines(const Source& before, const Source& after);

}  // namespace sosie
