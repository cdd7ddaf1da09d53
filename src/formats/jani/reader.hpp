#pragma once

#include <memory>

#include "formats/common/reader.hpp"

namespace sosie::jani {

std::unique_ptr<Reader> read(const Source& source, ReadOptions options);

}  // namespace sosie::jani
