#pragma once

#include "formats/common/reader.hpp"
#include "formats/sos/notes.hpp"

namespace sosie::sos {

/// The edits, other than deletions, that make a slice run as the whole model does.
std::vector<Edit> amendments_for(const Remainder& remainder, const Source& source, const File& file,
                                 const Notes& notes, const GivenConstants& given);

}  // namespace sosie::sos
