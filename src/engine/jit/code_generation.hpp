#pragma once

#include <memory>

namespace llvm {
class MemoryBuffer;
class Module;
class TargetMachine;
}  // namespace llvm

namespace sosie::engine {

/// Sets up LLVM for this machine. It must be called once, before all else.
void initialise_code_generation();

/// Gives an object file with the module's code, as well optimised as the target asks for.
std::unique_ptr<llvm::MemoryBuffer> object_file_of(llvm::Module& module,
                                                   llvm::TargetMachine& target);

}  // namespace sosie::engine
