#pragma once

#include "formats/common/anatomy.hpp"
#include "formats/prism/syntax.hpp"
#include "model/model.hpp"

namespace sosie::prism {

Anatomy anatomy_of(const Source& source, const File& file, const Model& model);

}  // namespace sosie::prism
