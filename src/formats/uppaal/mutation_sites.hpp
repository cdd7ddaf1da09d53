#pragma once

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

/// Without the templates that no process has.
MutationSites mutation_sites_of(const Source& source, const Document& document, const Notes& notes);

}  // namespace sosie::uppaal
