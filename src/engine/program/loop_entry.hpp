#pragma once

#include <span>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// A routine as the interpreter has it at the head of a loop.
struct LoopEntry {
  std::size_t routine = 0;
  std::size_t instruction = 0;
  std::span<const Word> registers;
};

/// Gives the program with a further routine, which does the rest of the work of this one.
Program with_continuation(Program program, const LoopEntry& entry);

}  // namespace sosie::engine
