// Compiles a program. The routines that no cache has are translated into one module of LLVM.

#include "engine/jit/compiler.hpp"

#include <algorithm>

#include "engine/jit/native_code.hpp"
#include "engine/jit/translate.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/range.hpp"

namespace sosie::engine {
namespace {

bool routines_fit(const Program& program, std::size_t size) {
  return std::ranges::all_of(program.routines,
                             [&](const Routine& routine) { return routine.code.size() <= size; });
}

bool is_optimised(const Program& program) {
  return routines_fit(program, CompiledProgram::largest_optimised_routine);
}

NativeRoutine entry_of(const NativeCode& code, std::size_t position) {
  return static_cast<const NativeRoutine*>(code.symbol)[position];
}

void keep_in(CodeCache& cache, const NativeCode& code, std::vector<CodeKey> code_keys) {
  const auto module = std::make_shared<NativeModule>(NativeModule{code.memory, {}});
  for (std::size_t at = 0; at < code_keys.size(); ++at) {
    module->routines.emplace(std::move(code_keys[at]), entry_of(code, at));
  }
  cache.keep(module);
}

}  // namespace

CompiledProgram::CompiledProgram(const Program& program, CodeCache* cache) {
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

  const NativeCode code =
      compile_module([&](llvm::Module& module) { return translate(program, missing, module); },
                     is_optimised(program));
  memories_.push_back(code.memory);
  for (std::size_t at = 0; at < missing.size(); ++at) {
    routines_[missing[at]] = entry_of(code, at);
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
  // These times were measured on a core of a server. A faster one speeds up the interpreter too.
  constexpr double start_up = 0.005;
  const bool optimises = is_optimised(program);
  const double each_instruction = optimises ? 45e-6 : 20e-6;
  const double each_routine = optimises ? 300e-6 : 150e-6;
  double seconds = 0;
  for (std::size_t routine = 0; routine < program.routines.size(); ++routine) {
    if (cache == nullptr || cache->find(code_key_of(program, routine)) == nullptr) {
      const auto size = static_cast<double>(program.routines[routine].code.size());
      seconds += each_routine + size * each_instruction;
    }
  }
  return seconds > 0 ? start_up + seconds : 0;
}

}  // namespace sosie::engine
