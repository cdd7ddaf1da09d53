#pragma once

#include <memory>

#include "formats/common/reader.hpp"

namespace sosie::program {

/// Reads a program model as a system of systems without behaviour, which only declares the
/// program's variables, entities and goals.
std::unique_ptr<Reader> read(const Source& source, ReadOptions options);

}  // namespace sosie::program
