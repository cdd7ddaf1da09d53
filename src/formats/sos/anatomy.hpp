#pragma once

#include "formats/common/anatomy.hpp"
#include "formats/sos/notes.hpp"
#include "model/model.hpp"

namespace sosie::sos {

Anatomy anatomy_of(const Source& source, const File& file, const Model& model, const Notes& notes);

}  // namespace sosie::sos
