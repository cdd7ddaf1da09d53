#pragma once

#include <cstddef>

namespace llvm {
class Function;
}  // namespace llvm

namespace sosie::engine {

/// Moves the function's code into new functions of its module, each of about `part_size`
/// instructions at most. The function keeps its meaning, and calls the first of them.
void partition(llvm::Function& function, std::size_t part_size);

}  // namespace sosie::engine
