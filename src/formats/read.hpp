#pragma once

#include <memory>

#include "formats/common/reader.hpp"

namespace sosie {

/// Reads a model in the format that its name, or else its first words, show.
std::unique_ptr<Reader> read_model(const Source& source, ReadOptions options);

}  // namespace sosie
