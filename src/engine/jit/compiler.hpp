#pragma once

#include <memory>

#include "engine/jit/code_cache.hpp"

namespace sosie::engine {

/// A program as native code for this machine. Any number of threads may run it at once.
class CompiledProgram {
 public:
  /// Optimising more than doubles the time of compiling. Past this size it gains little, since a
  /// routine is compiled in parts, which pass their values through memory.
  static constexpr std::size_t largest_optimised_routine = 12'000;

  /// What the cache has is not compiled again.
  explicit CompiledProgram(const Program& program, CodeCache* cache = nullptr);

  /// From now on, the routines that the machine calls are these native ones.
  void attach(RegisterMachine& machine) const {
    machine.native_routines = routines_.data();
    machine.first_sites = first_sites_.data();
  }

  Status run(RegisterMachine& machine, bool resumes = false) const {
    attach(machine);
    return static_cast<Status>(routines_.back()(machine.memory, &machine, resumes ? 1 : 0));
  }

  /// Estimates how many seconds it will take to compile the program.
  static double expected_seconds(const Program& program, CodeCache* cache = nullptr);

 private:
  /// These keep the code alive, even after the cache has evicted it.
  std::vector<std::shared_ptr<void>> memories_;
  std::vector<NativeRoutine> routines_;
  std::vector<std::uint32_t> first_sites_;
};

}  // namespace sosie::engine
