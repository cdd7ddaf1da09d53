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

  /// Each routine of a member is that of the original or that of the `program`.
  [[nodiscard]] const Program& original() const { return original_; }
  /// Its fault sites serve no member.
  [[nodiscard]] const Program& program() const { return program_; }
  /// Replaces a member's own program, from which its patch was made.
  void apply(std::size_t member, Lowered& lowered) const;

 private:
  Program original_;
  Program program_;
  std::vector<const Patch*> patches_;
  Cell member_cell_ = 0;
};

}  // namespace sosie::engine
