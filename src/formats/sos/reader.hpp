#pragma once

#include <memory>

#include "formats/common/reader.hpp"

namespace sosie::sos {

struct File;

std::unique_ptr<Reader> read(const Source& source, ReadOptions options);
/// Checks declarations that were translated from another notation, such as the TOML file of a
/// program model.
std::unique_ptr<Reader> read(const Source& source, File file, ReadOptions options);

}  // namespace sosie::sos
