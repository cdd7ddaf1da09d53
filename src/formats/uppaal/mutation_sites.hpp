#pragma once

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

/// Templates that no process instantiates are left out.
MutationSites mutation_sites_of(const Source& source, const Document& document, const Notes& notes);

}  // namespace sosie::uppaal
