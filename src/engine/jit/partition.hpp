#pragma once

namespace llvm {
class Module;
}  // namespace llvm

namespace sosie::engine {

/// Moves the code of each large function into new functions of bounded size. The function keeps its
/// meaning, and calls the first of them.
void partition_large_functions(llvm::Module& module);

}  // namespace sosie::engine
