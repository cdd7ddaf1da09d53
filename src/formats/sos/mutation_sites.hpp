#pragma once

#include "formats/common/mutation_sites.hpp"
#include "formats/sos/notes.hpp"
#include "model/model.hpp"

namespace sosie::sos {

MutationSites mutation_sites_of(const Source& source, const File& file, const Model& model,
                                const Notes& notes);

}  // namespace sosie::sos
