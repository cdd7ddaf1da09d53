#pragma once

#include "formats/common/mutation_sites.hpp"
#include "formats/prism/syntax.hpp"
#include "model/model.hpp"

namespace sosie::prism {

MutationSites mutation_sites_of(const Source& source, const File& file, const Model& model);

}  // namespace sosie::prism
