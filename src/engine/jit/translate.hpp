#pragma once

#include <string>

#include "engine/program/program.hpp"

namespace llvm {
class Module;
}  // namespace llvm

namespace sosie::engine {

/// Adds a function `i32 (memory, machine, argument)` for each routine, and returns the name of an
/// array of them: of all if the program is called back, and else of the last alone.
std::string translate(const Program& program, llvm::Module& module);

}  // namespace sosie::engine
