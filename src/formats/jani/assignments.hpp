#pragma once

#include "formats/jani/scope.hpp"

namespace sosie::jani {

/// An assignment in the file, and the scope of the automaton that makes it.
struct Update {
  const json::Node* assignment = nullptr;
  const Names* names = nullptr;
};

/// The combined effect of the assignments of one transition, expressed in terms of the state before
/// it.
struct Effect {
  std::vector<Assignment> assignments = {};
  TransientValues transients = {};
  std::vector<Requirement> requirements = {};
  /// The transient variables that two automata set at the same index, so that their value is
  /// undefined.
  Entries conflicting = {};
  /// For each variable of the file, these give the lowest assignment index at which it is written,
  /// the highest at which it is written, and the highest at which it is read.
  std::map<const Names::Entry*, Word> first_writes = {};
  std::map<const Names::Entry*, Word> last_writes = {};
  std::map<const Names::Entry*, Word> last_reads = {};
};

/// Combines the assignments of one transition. Throws `InputError` if they are invalid.
Effect effect_of(const std::vector<Update>& updates, Scope& scope);

}  // namespace sosie::jani
