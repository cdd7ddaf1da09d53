#pragma once

#include "formats/energy/architecture.hpp"
#include "formats/toml/document.hpp"
#include "support/diagnostic.hpp"

namespace sosie::energy {

constexpr int side_file_format = 1;

/// The path `NAME.toml` beside `NAME.eaxml`.
std::string side_file_of(const std::string& path);

/// An EAXML file and its side file, parsed but not yet combined. A missing side file counts as
/// empty.
struct ArchitectureSources {
  std::string path;
  const Source* side_file = nullptr;
  toml::Node side;
  eastadl::Structure structure;
};

/// Loads the side file of an EAXML file. Null if there is none.
const Source* load_side_file(const std::string& model_path, Sources& sources);

ArchitectureSources read_draft(const Source& model, const Source* side_file,
                               std::vector<Diagnostic>& warnings);

/// Combines the two files. Throws `InputError` if the side file is wrong, or to list the values
/// that both files lack.
Architecture completed(const ArchitectureSources& draft);

/// The text of a side file for the user to fill in, with a line for each value.
std::string skeleton_of(const eastadl::Structure& structure);

}  // namespace sosie::energy
