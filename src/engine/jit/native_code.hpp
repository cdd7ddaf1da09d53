#pragma once

#include <functional>
#include <memory>
#include <string>

namespace llvm {
class Module;
}  // namespace llvm

namespace sosie::engine {

struct NativeCode {
  /// This keeps the code alive.
  std::shared_ptr<void> memory;
  const void* symbol = nullptr;
};

/// `write` fills the module, and gives the name of the symbol to look up. Throws `Interrupted` if
/// compilations are abandoned. Without `optimises`, it takes less than half the time.
/// Without `partitions`, large functions stay whole, and the time grows with their size squared.
NativeCode compile_module(const std::function<std::string(llvm::Module&)>& write,
                          bool optimises = true, bool partitions = true);

}  // namespace sosie::engine
