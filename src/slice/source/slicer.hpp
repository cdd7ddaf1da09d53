#pragma once

#include "slice/source/listing.hpp"
#include "slice/source/version_checker.hpp"

namespace sosie::slice {

Texts texts_of(const std::vector<Listing>& listings);

/// Drops from the listings what the fixed runs can do without. Gives the number of versions tried.
std::int64_t drop_needless_lines(std::vector<Listing>& listings, VersionChecker& checker,
                                 const SourceJob& job);

}  // namespace sosie::slice
