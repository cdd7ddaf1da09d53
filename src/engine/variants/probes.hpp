#pragma once

#include <string>

#include "engine/lower/lower.hpp"
#include "engine/variants/patch.hpp"

namespace sosie::engine {

/// A digest of all that the runs of a lowered model depend on, apart from its routines and the
/// request. It is empty for a model of which that is not known.
std::string surroundings_of(const EntityTable& entity_table, const Lowered& lowered);

/// Finds, in a run of the original, the variants that would make the very same run. They must have
/// the original's surroundings. It serves one thread.
class Probes {
 public:
  /// The patches must outlive it.
  explicit Probes(std::vector<const Patch*> patches)
      : patches_(std::move(patches)), differs_(patches_.size() + 1) {}

  /// Adds the probes to the original's program, which this object must outlive.
  void apply(Lowered& lowered);
  /// Gives for each variant whether the run since the last call may be another in it.
  std::vector<bool> take_differences();

 private:
  std::vector<const Patch*> patches_;
  /// The program sets these. The last stands for all variants.
  std::vector<std::uint8_t> differs_;
};

}  // namespace sosie::engine
