#pragma once

#include "harness.hpp"

namespace sosie::test {

/// An EAXML file from a short form with a line for each type, of which the last is the system:
///
///     Top :: in a :: out b :: part p Type :: wire a p.x
///
/// A line that begins with `<` is an element. All stand in the package `/P`.
std::string eaxml(const std::string& text);

/// `sosie COMMAND FILE OPTIONS...` on an EAXML file with this side file.
Reply sosie_with_side(const std::string& command, const std::string& model, const std::string& side,
                      const Words& options = {});

struct ArchitectureFiles {
  std::string model;
  std::string side;
};

/// Up to four components with any triggers, wires and operations, and two inputs with three or four
/// values that change once. Only `with_faults` may a behaviour divide by zero or overflow.
ArchitectureFiles random_architecture(std::uint64_t seed, bool with_faults);

/// By this time. It must be the same in all runs, and in both executors.
double energy_of(const std::string& model, const std::string& side, double time);

}  // namespace sosie::test
