#pragma once

#include "formats/common/reader.hpp"
#include "formats/machines/machine.hpp"

namespace sosie::machines {

struct ReadOptions {
  /// Values for constants, by their names.
  std::map<std::string, std::string> constants = {};
  /// Which one, of a UML file with several.
  std::optional<std::string> machine = {};
  /// The most time that passes in one step; by default, all up to the next deadline.
  std::optional<Milliseconds> tick = {};
  /// For a mutant, the `own_events` of its original. These do not become outputs where the mutant
  /// has lost their transitions.
  std::set<std::string> own_events = {};
};

/// By what it holds, or else by its ending.
bool is_machine_file(const std::string& path);

/// It points into the source. These throw `InputError`.
Machine read_machine(const Source& source, Alphabet& alphabet, const ReadOptions& options = {});

}  // namespace sosie::machines
