// A cache of native code that evicts the least recently used module. The key of a routine lists
// everything that its translation reads, so routines with equal keys have the same code.

#include "engine/jit/code_cache.hpp"

#include <algorithm>

namespace sosie::engine {
namespace {

template <typename... Values>
void append(CodeKey& code_key, Values... values) {
  (code_key.push_back(static_cast<Word>(values)), ...);
}

Word operand_of(const Instruction& instruction, const Program& program) {
  if (instruction.opcode != Opcode::service) {
    return instruction.number;
  }
  return reinterpret_cast<Word>(program.services[static_cast<std::size_t>(instruction.number)]);
}

}  // namespace

std::uint32_t first_site_of(const Routine& routine) {
  return routine.code.empty() ? no_site
                              : std::ranges::min(routine.code, {}, &Instruction::site).site;
}

CodeKey code_key_of(const Program& program, std::size_t routine) {
  const auto& [code, registers, choices] = program.routines[routine];
  const std::uint32_t first_site = first_site_of(program.routines[routine]);
  CodeKey code_key;
  append(code_key, routine, code.size(), registers.size());
  for (const Instruction& now : code) {
    append(code_key, now.opcode, now.op, now.on_reals, now.target, now.a, now.b, now.c, now.d,
           now.site == no_site ? no_site : now.site - first_site, operand_of(now, program));
  }
  for (const auto& [role, is_real, value] : registers) {
    append(code_key, role, is_real, value);
  }
  for (const Choice& choice : choices) {
    append(code_key, choice.targets.size());
    for (std::size_t at = 0; at < choice.targets.size(); ++at) {
      append(code_key, choice.running_sums[at], choice.targets[at]);
    }
  }
  return code_key;
}

std::shared_ptr<const NativeModule> CodeCache::find(const CodeKey& code_key) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(
      latest_first_, [&](const auto& module) { return module->routines.contains(code_key); });
  if (found == latest_first_.end()) {
    return nullptr;
  }
  latest_first_.splice(latest_first_.begin(), latest_first_, found);
  return latest_first_.front();
}

void CodeCache::keep(std::shared_ptr<const NativeModule> module) {
  const std::lock_guard lock(mutex_);
  latest_first_.push_front(std::move(module));
  if (latest_first_.size() > most_modules) {
    latest_first_.pop_back();
  }
}

std::size_t CodeCache::routine_count() {
  const std::lock_guard lock(mutex_);
  std::size_t count = 0;
  for (const std::shared_ptr<const NativeModule>& module : latest_first_) {
    count += module->routines.size();
  }
  return count;
}

}  // namespace sosie::engine
