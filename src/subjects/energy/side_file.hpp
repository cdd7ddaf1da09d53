#pragma once

#include "formats/toml/document.hpp"
#include "subjects/energy/architecture.hpp"
#include "support/diagnostic.hpp"

namespace sosie::energy {

constexpr int side_file_format = 1;

/// `NAME.toml` beside `NAME.eaxml`.
std::string side_file_of(const std::string& path);

/// An EAXML file, and what its side file says. A missing one says nothing.
struct ArchitectureSources {
  std::string path;
  const Source* side_file = nullptr;
  toml::Node side;
  eastadl::Structure structure;
};

/// Null if there is none.
const Source* load_side_file(const std::string& model_path, Sources& sources);

ArchitectureSources read_draft(const Source& model, const Source* side_file,
                               std::vector<Diagnostic>& warnings);

/// Throws `InputError` if a name of the side file is wrong, or with all values that both files
/// lack.
Architecture completed(const ArchitectureSources& draft);

/// A side file with a place for each value.
std::string skeleton_of(const eastadl::Structure& structure);

}  // namespace sosie::energy
