#pragma once

#include "formats/common/reader.hpp"

namespace sosie::uppaal {

std::unique_ptr<Reader> read(const Source& source, ReadOptions options);

}  // namespace sosie::uppaal
