#pragma once

#include "formats/common/reader.hpp"
#include "formats/sos/notes.hpp"

namespace sosie::sos {

std::vector<Edit> amendments_for(const Remainder& remainder, const Source& source, const File& file,
                                 const Notes& notes, const GivenConstants& given);

}  // namespace sosie::sos
