#pragma once

#include "formats/common/reader.hpp"
#include "formats/machines/machine.hpp"

namespace sosie::machines {

struct ReadOptions {
  /// Values for constants, by their names.
  std::map<std::string, std::string> constants = {};
  /// The name of the machine to read from a UML file that has several.
  std::optional<std::string> machine = {};
  /// The most time that passes in one step; by default, all up to the next deadline.
  std::optional<Milliseconds> tick = {};
  /// For a mutant, the `own_events` of its original. These do not become outputs where the mutant
  /// has lost their transitions.
  std::set<std::string> own_events = {};
};

/// Whether the file holds a machine, judged by its content or else by its extension.
bool is_machine_file(const std::string& path);

/// The machine points into the source, which must outlive it. Throws `InputError`.
Machine read_machine(const Source& source, Alphabet& alphabet, const ReadOptions& options = {});

}  // namespace sosie::machines
