// Just-in-time compilation with LLVM's ORC. The routines that no cache has are translated into one
// module, lightly optimised and linked into this process. Floating-point operations are never fused
// or reordered, so native code rounds as the interpreter does.

#include "engine/jit/compiler.hpp"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "engine/jit/abandon.hpp"
#include "engine/jit/translate.hpp"
#include "support/error.hpp"
#include "support/interrupted.hpp"
#include "support/limits.hpp"
#include "support/range.hpp"

namespace sosie::engine {
namespace {

std::atomic<bool> is_compiling_abandoned = false;

bool routines_fit(const Program& program, std::size_t size) {
  return std::ranges::all_of(program.routines,
                             [&](const Routine& routine) { return routine.code.size() <= size; });
}

bool is_optimised(const Program& program) {
  return routines_fit(program, CompiledProgram::largest_optimised_routine);
}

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

/// Lowering has already folded constants and removed checks, so a few cheap passes get nearly all
/// that a full pipeline would, in a fraction of its time.
void optimise(llvm::Module& module, llvm::TargetMachine& target) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager cycles;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&target);
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.crossRegisterProxies(loops, functions, cycles, modules);

  llvm::FunctionPassManager passes;
  passes.addPass(llvm::PromotePass());
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::InstCombinePass());
  passes.addPass(llvm::SimplifyCFGPass());
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) {
      passes.run(function, functions);
    }
  }
}

struct NativeCode {
  std::shared_ptr<void> memory;
  /// It has an entry for each routine that was asked for.
  const NativeRoutine* entries;
};

NativeCode native_code_of(llvm::orc::ThreadSafeModule module,
                          llvm::orc::JITTargetMachineBuilder host, const std::string& table) {
  const std::shared_ptr jit = checked(llvm::orc::LLJITBuilder()
                                          .setJITTargetMachineBuilder(std::move(host))
                                          .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                                          .create());
  check(jit->addIRModule(std::move(module)));
  return {jit, checked(jit->lookup(table)).toPtr<const NativeRoutine*>()};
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

NativeCode compile(const Program& program, const std::vector<std::size_t>& routines) {
  if (is_compiling_abandoned) {
    throw Interrupted();
  }
  static std::once_flag initialised;
  std::call_once(initialised, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  auto host = checked(llvm::orc::JITTargetMachineBuilder::detectHost());
  host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  host.setCodeGenOptLevel(is_optimised(program) ? llvm::CodeGenOptLevel::Default
                                                : llvm::CodeGenOptLevel::None);
  std::unique_ptr<llvm::TargetMachine> target = checked(host.createTargetMachine());

  auto context = std::make_unique<llvm::LLVMContext>();
  context->setDiscardValueNames(true);
  auto module = std::make_unique<llvm::Module>("model", *context);
  module->setDataLayout(target->createDataLayout());
  module->setTargetTriple(target->getTargetTriple().str());
  const std::string table = translate(program, routines, *module);
  if (llvm::verifyModule(*module, &llvm::errs())) {
    throw std::logic_error("lowering produced an invalid program");
  }
  llvm::Module* const content = module.get();
  return unless_abandoned(std::packaged_task<NativeCode()>(
      [content, table, optimises = is_optimised(program), host = std::move(host),
       target = std::move(target),
       owned = llvm::orc::ThreadSafeModule(std::move(module), std::move(context))]() mutable {
        if (optimises) {
          optimise(*content, *target);
        }
        return native_code_of(std::move(owned), std::move(host), table);
      }));
}

void keep_in(CodeCache& cache, const NativeCode& code, std::vector<CodeKey> code_keys) {
  const auto module = std::make_shared<NativeModule>(NativeModule{code.memory, {}});
  for (std::size_t at = 0; at < code_keys.size(); ++at) {
    module->routines.emplace(std::move(code_keys[at]), code.entries[at]);
  }
  cache.keep(module);
}

}  // namespace

void abandon_compilations() {
  is_compiling_abandoned = true;
}

CompiledProgram::CompiledProgram(const Program& program, CodeCache* cache) : program_(program) {
  if (!routines_fit(program, limits::compiled_routine)) {
    throw InputError("the model is too large to compile",
                     "leave out --engine, and it is interpreted");
  }
  routines_.resize(program.routines.size());
  std::ranges::transform(program.routines, std::back_inserter(first_sites_), first_site_of);

  std::vector<std::size_t> missing;
  std::vector<CodeKey> missing_code_keys;
  for (std::size_t routine = 0; routine < routines_.size(); ++routine) {
    if (cache != nullptr) {
      CodeKey code_key = code_key_of(program, routine);
      if (const std::shared_ptr<const NativeModule> module = cache->find(code_key)) {
        routines_[routine] = module->routines.at(code_key);
        memories_.push_back(module->memory);
        continue;
      }
      missing_code_keys.push_back(std::move(code_key));
    }
    missing.push_back(routine);
  }
  if (missing.empty()) {
    return;
  }

  const NativeCode code = compile(program, missing);
  memories_.push_back(code.memory);
  for (std::size_t at = 0; at < missing.size(); ++at) {
    routines_[missing[at]] = code.entries[at];
  }
  // Unoptimised code is not cached, because it would slow down a smaller version of the model.
  if (cache != nullptr && is_optimised(program)) {
    keep_in(*cache, code, std::move(missing_code_keys));
  }
}

double CompiledProgram::expected_seconds(const Program& program, CodeCache* cache) {
  if (!routines_fit(program, limits::compiled_routine)) {
    return infinity;
  }
  // These times were measured on a 2.4 GHz core. A faster one speeds up the interpreter too.
  constexpr double start_up = 0.008;
  constexpr double plain_instruction = 20e-6;
  constexpr double optimised_instruction = 70e-6;
  constexpr double size_that_doubles_the_cost = 20'000;
  constexpr double each_routine = 300e-6;
  double seconds = 0;
  const bool optimises = is_optimised(program);
  for (std::size_t routine = 0; routine < program.routines.size(); ++routine) {
    const auto size = static_cast<double>(program.routines[routine].code.size());
    const double each_instruction =
        optimises ? optimised_instruction * (1 + size / size_that_doubles_the_cost)
                  : plain_instruction;
    if (cache == nullptr || cache->find(code_key_of(program, routine)) == nullptr) {
      seconds += each_routine + size * each_instruction;
    }
  }
  return seconds > 0 ? start_up + seconds : 0;
}

}  // namespace sosie::engine
