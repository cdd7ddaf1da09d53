#pragma once

#include <string>

#include "engine/program/program.hpp"

namespace llvm {
class Module;
}  // namespace llvm

namespace sosie::engine {

/// Adds a function `i32 (memory, machine, argument)` for each routine, and returns the name of the
/// one that makes a run.
std::string translate(const Program& program, llvm::Module& module);

}  // namespace sosie::engine
