#pragma once

#include "formats/jani/scope.hpp"

namespace sosie::jani {

/// What the assignments of one destination do, in terms of the state before them.
struct Effect {
  std::vector<Assignment> assignments = {};
  TransientValues transients = {};
  /// For each variable of the file: the lowest index at which it is written, and the highest at
  /// which it may be read.
  std::map<const Names::Entry*, Word> first_writes = {};
  std::map<const Names::Entry*, Word> last_reads = {};
};

/// Throws `InputError`.
Effect effect_of(const std::vector<json::Node>& assignments, Scope& scope, const Names& names);

}  // namespace sosie::jani
