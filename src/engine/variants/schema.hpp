#pragma once

#include "engine/lower/lower.hpp"
#include "engine/variants/patch.hpp"

namespace sosie::engine {

/// One program that makes the runs of several variants, so that a `CodeCache` compiles it once.
class Schema {
 public:
  /// Each has a bit of a cell.
  static constexpr std::size_t most_members = 63;

  /// The patches must be of this original, and outlive the schema.
  Schema(Program original, std::vector<const Patch*> patches);

  /// Its routines serve all members, and its fault sites none.
  [[nodiscard]] const Program& program() const { return program_; }
  /// Replaces a member's own program, from which its patch was made.
  void apply(std::size_t member, Lowered& lowered) const;

 private:
  Program program_;
  std::vector<const Patch*> patches_;
  Cell member_cell_ = 0;
};

}  // namespace sosie::engine
