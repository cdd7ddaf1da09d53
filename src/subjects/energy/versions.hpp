#pragma once

#include <memory>

#include "analyses/mutation/mutant.hpp"
#include "formats/energy/architecture.hpp"
#include "support/diagnostic.hpp"

namespace sosie::energy {

/// An architecture with the files that it was read from.
struct LoadedArchitecture {
  const Source* model = nullptr;
  const Source* side_file = nullptr;
  Architecture architecture;
};

/// Reads an EAXML file with this side file. Throws `InputError`, which then carries the warnings so
/// far, since one may tell why a value is missing.
LoadedArchitecture read_design(const Source& model, const Source* side_file,
                               std::vector<Diagnostic>& warnings);

/// A faulty architecture. Its inputs begin with those of the original, so that it takes the same
/// tests.
struct Version {
  std::unique_ptr<Sources> sources;
  Architecture architecture;
};

/// Reads a version from the original's side file with further changes, or from a user's EAXML or
/// side file. Throws `InputError`.
Version read_version(const Source& text, const LoadedArchitecture& original);

/// A mutant for each name in the folder that has an EAXML file, a side file or both. The original's
/// file is used for the one that is missing.
std::vector<mutation::Mutant> versions_in(const std::string& folder,
                                          const LoadedArchitecture& original, Sources& sources);

}  // namespace sosie::energy
