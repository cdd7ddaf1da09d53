#pragma once

#include "subjects/program/slicing/listing.hpp"
#include "subjects/program/slicing/version_checker.hpp"

namespace sosie::slicing {

Texts texts_of(const std::vector<Listing>& listings);

/// Drops from the listings the lines that the fixed runs do not need. Returns the number of
/// versions tried.
std::int64_t drop_needless_lines(std::vector<Listing>& listings, VersionChecker& checker,
                                 const SourceJob& job);

}  // namespace sosie::slicing
