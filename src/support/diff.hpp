#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie {

/// The changes in the unified format that `patch` reads, with `context` unchanged lines around
/// each. It is empty if the texts are equal.
std::string unified_diff(const Source& before, const Source& after, std::size_t context);

/// The positions in both lists of the lines that a diff keeps.
std::vector<std::pair<std::size_t, std::size_t>> common_subsequence(
    std::span<const std::string_view> before, std::span<const std::string_view> after);

/// The whole lines of each from the first that differs to the last.
std::pair<Span, Span> differing_lines(const Source& before, const Source& after);

}  // namespace sosie
