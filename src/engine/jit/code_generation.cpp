// LLVM's passes from a module to an object file, chosen for a short time of compiling. Lowering has
// already folded constants and removed checks, so a few cheap passes get nearly all that a full
// pipeline would.
//
// Code that is not optimised skips most of the code generator, and has its instructions selected
// one at a time. It still keeps its values in registers, which is what matters most for its speed.

#include "engine/jit/code_generation.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

namespace sosie::engine {
namespace {

/// Optional passes that take a fifth of the time, and make no model measurably faster.
constexpr auto skipped_passes = std::to_array<std::string_view>({"canon-freeze",
                                                                 "loop-reduce",
                                                                 "mergeicmps",
                                                                 "expand-memcmp",
                                                                 "replace-with-veclib",
                                                                 "tlshoist",
                                                                 "interleaved-access",
                                                                 "x86-partial-reduction",
                                                                 "x86-domain-reassignment",
                                                                 "post-RA-sched",
                                                                 "x86-fixup-vector-constants",
                                                                 "machine-combiner",
                                                                 "x86-optimize-LEAs",
                                                                 "x86-avoid-SFB",
                                                                 "stack-coloring",
                                                                 "x86-cf-opt",
                                                                 "shrink-wrap",
                                                                 "machine-latecleanup",
                                                                 "postra-machine-sink",
                                                                 "machinelicm"});

/// Code that is not optimised does without these too.
constexpr auto costly_passes =
    std::to_array<std::string_view>({"machine-scheduler", "machine-cp", "stack-slot-coloring"});

class LeanPassManager : public llvm::legacy::PassManager {
 public:
  explicit LeanPassManager(bool optimises) : optimises_(optimises) {}

  void add(llvm::Pass* pass) override {
    std::unique_ptr<llvm::Pass> owned(pass);
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
    if (info == nullptr || is_wanted(info->getPassArgument())) {
      PassManager::add(owned.release());
    }
  }

 private:
  [[nodiscard]] bool is_wanted(std::string_view name) const {
    return std::ranges::count(skipped_passes, name) == 0 &&
           (optimises_ || std::ranges::count(costly_passes, name) == 0);
  }

  bool optimises_;
};

bool is_optimising(const llvm::TargetMachine& target) {
  return target.getOptLevel() != llvm::CodeGenOptLevel::None;
}

void simplify(llvm::Module& module, llvm::TargetMachine& target) {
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
  if (is_optimising(target)) {
    passes.addPass(llvm::InstCombinePass());
  }
  passes.addPass(llvm::SimplifyCFGPass());
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) {
      passes.run(function, functions);
      functions.clear();
    }
  }
}

}  // namespace

void initialise_code_generation() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  // Only this option gives the greedy register allocator to code that is not optimised.
  if (llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup("optimize-regalloc")) {
    option->addOccurrence(0, option->ArgStr, "true");
  }
}

std::unique_ptr<llvm::MemoryBuffer> object_file_of(llvm::Module& module,
                                                   llvm::TargetMachine& target) {
  simplify(module, target);
  llvm::SmallVector<char, 0> bytes;
  {
    llvm::raw_svector_ostream out(bytes);
    LeanPassManager passes(is_optimising(target));
    llvm::MCContext* context = nullptr;
    if (target.addPassesToEmitMC(passes, context, out)) {
      throw std::runtime_error("cannot compile the model: LLVM writes no code for this machine");
    }
    passes.run(module);
  }
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes),
                                                         /*RequiresNullTerminator=*/false);
}

}  // namespace sosie::engine
