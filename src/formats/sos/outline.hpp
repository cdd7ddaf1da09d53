#pragma once

#include "formats/common/reader.hpp"
#include "formats/sos/notes.hpp"

namespace sosie::sos {

Outline outline_of(const Source& source, const File& file, const Model& model, const Notes& notes,
                   const std::vector<Span>& criteria);

}  // namespace sosie::sos
