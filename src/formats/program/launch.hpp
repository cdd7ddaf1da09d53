#pragma once

#include "formats/toml/document.hpp"
#include "model/launch.hpp"

/// Reads the TOML file of a program model, which docs/programs.md describes.
namespace sosie::program {

bool is_program_file(const std::string& path);

/// Parses the file. Throws `InputError` unless it is a program model in a known format.
toml::Node read_document(const Source& source);

/// Reads how to build and start the program. Throws `InputError`.
Launch read_launch(const Source& source);

}  // namespace sosie::program
