#pragma once

#include <cstddef>

namespace llvm {
class Module;
}  // namespace llvm

namespace sosie::engine {

/// Moves the code of each large function into new functions of bounded size. The function keeps its
/// meaning, and calls the first of them. Gives the number of new functions.
std::size_t partition_large_functions(llvm::Module& module);

}  // namespace sosie::engine
