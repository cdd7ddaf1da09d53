#pragma once

#include <map>
#include <vector>

#include "engine/program/builder.hpp"
#include "engine/program/layout.hpp"

namespace sosie::engine {

/// The shared routine and the argument that stand for one routine of a pool.
struct SharedCall {
  std::size_t routine = 0;
  Word argument = 0;
};

/// Lets routines that differ only in their constants and addresses share their code. So each
/// process can be lowered with its own arguments folded in, and a thousand are compiled as one.
/// The routines must not use their argument, call others, or have weighted jumps.
class RoutinePool {
 public:
  explicit RoutinePool(Program& program) : program_(program) {}

  /// Completes the routine, and gives its position among the calls that `finish` returns.
  std::size_t add(Builder& code);
  /// Adds the routines to the program, and their tables to the layout.
  std::vector<SharedCall> finish(Layout& layout);

 private:
  /// A family holds all routines of one shape.
  struct Family {
    Routine first;
    /// For each member: its position, and its value for each slot of `first`.
    std::vector<std::size_t> positions = {};
    std::vector<std::vector<Word>> slots = {};
  };

  Program& program_;
  std::map<std::vector<Word>, std::size_t> by_shape_;
  std::vector<Family> families_;
  std::size_t count_ = 0;
};

}  // namespace sosie::engine
