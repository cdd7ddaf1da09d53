// Just-in-time compilation with LLVM's ORC. A module is made into an object file and linked into
// this process. Floating-point operations are never fused or reordered, so native code rounds as
// the interpreter does.

#include "engine/jit/native_code.hpp"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>

#include <atomic>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "engine/jit/abandon.hpp"
#include "engine/jit/code_generation.hpp"
#include "engine/jit/partition.hpp"
#include "support/interrupted.hpp"

namespace sosie::engine {
namespace {

std::atomic<bool> is_compiling_abandoned = false;

void check(llvm::Error error) {
  if (error) {
    throw std::runtime_error("cannot compile the model: " + llvm::toString(std::move(error)));
  }
}

template <typename T>
T checked(llvm::Expected<T> expected) {
  check(expected.takeError());
  return std::move(*expected);
}

NativeCode native_code_of(std::unique_ptr<llvm::MemoryBuffer> object,
                          llvm::orc::JITTargetMachineBuilder host, const std::string& symbol) {
  const std::shared_ptr jit = checked(llvm::orc::LLJITBuilder()
                                          .setJITTargetMachineBuilder(std::move(host))
                                          .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                                          .create());
  check(jit->addObjectFile(std::move(object)));
  return {jit, checked(jit->lookup(symbol)).toPtr<const void*>()};
}

/// LLVM cannot be stopped, so it works in a thread that owns all its data and can be left behind.
NativeCode unless_abandoned(std::packaged_task<NativeCode()> work) {
  std::future<NativeCode> code = work.get_future();
  std::thread thread(std::move(work));
  while (code.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (is_compiling_abandoned) {
      thread.detach();
      throw Interrupted();
    }
  }
  thread.join();
  return code.get();
}

}  // namespace

void abandon_compilations() {
  is_compiling_abandoned = true;
}

NativeCode compile_module(const std::function<std::string(llvm::Module&)>& write, bool optimises,
                          bool partitions) {
  if (is_compiling_abandoned) {
    throw Interrupted();
  }
  static std::once_flag initialised;
  std::call_once(initialised, initialise_code_generation);
  auto host = checked(llvm::orc::JITTargetMachineBuilder::detectHost());
  host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  host.setCodeGenOptLevel(optimises ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None);
  std::unique_ptr<llvm::TargetMachine> target = checked(host.createTargetMachine());

  auto context = std::make_unique<llvm::LLVMContext>();
  context->setDiscardValueNames(true);
  auto module = std::make_unique<llvm::Module>("model", *context);
  module->setDataLayout(target->createDataLayout());
  module->setTargetTriple(target->getTargetTriple().str());
  const std::string symbol = write(*module);
  if (llvm::verifyModule(*module, &llvm::errs())) {
    throw std::logic_error("lowering produced an invalid program");
  }
  return unless_abandoned(std::packaged_task<NativeCode()>(
      [symbol, partitions, host = std::move(host), target = std::move(target),
       owned = llvm::orc::ThreadSafeModule(std::move(module), std::move(context))]() mutable {
        llvm::Module& content = *owned.getModuleUnlocked();
        if (partitions) {
          partition_large_functions(content);
        }
        return native_code_of(object_file_of(content, *target), std::move(host), symbol);
      }));
}

}  // namespace sosie::engine
