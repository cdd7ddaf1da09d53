#include "engine/lanes/lane_code.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/Host.h>

#include <algorithm>

#include "engine/jit/compiler.hpp"
#include "engine/jit/native_code.hpp"
#include "engine/lanes/lane_translation.hpp"

namespace sosie::engine {

std::size_t LaneCode::host_lanes() {
  static const std::size_t lanes = [] {
    const llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
    if (features.lookup("avx512dq")) {
      return 16U;
    }
    return features.lookup("avx2") ? 8U : 4U;
  }();
  return lanes;
}

double LaneCode::expected_seconds(const Program& program) {
  // Vector code that is not optimised would be slower than a single run.
  constexpr std::size_t largest_program = 12'000;
  constexpr double relative_cost = 2.5;
  return program.instructions > largest_program
             ? infinity
             : relative_cost * CompiledProgram::expected_seconds(program);
}

LaneCode::LaneCode(LanePlan plan, std::size_t lanes) : plan_(std::move(plan)), lanes_(lanes) {
  // Vector code has long blocks. Up to this size, it stays whole to keep its values in registers.
  constexpr std::size_t largest_whole_program = 2'000;
  const NativeCode code = compile_module(
      [&](llvm::Module& module) {
        return translate_to_lanes(plan_, static_cast<unsigned>(lanes), module);
      },
      /*optimises=*/true, /*partitions=*/plan_.program().instructions > largest_whole_program);
  native_memory_ = code.memory;
  entry_ = *static_cast<const Entry*>(code.symbol);
}

std::size_t LaneCode::rows() const {
  return static_cast<std::size_t>(plan_.row_of_run_numbers() + 1 +
                                  std::ranges::count(plan_.is_lasting, true));
}

}  // namespace sosie::engine
