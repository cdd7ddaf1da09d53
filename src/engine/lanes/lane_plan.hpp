#pragma once

#include "engine/lanes/flow_graph.hpp"
#include "engine/lower/lower.hpp"

namespace sosie::engine {

/// The ints that a lane holds in 32 bits.
constexpr Range narrow_ints{-0x1p31, 0x1p31 - 1};

/// All that must be known of a chain's program to run it in the lanes of a vector.
struct LanePlan {
  const Lowered* lowered = nullptr;
  FlowGraph flow;
  /// These bound the ints in each cell and each register, in any run that has not failed.
  std::vector<Range> cell_ranges = {};
  std::vector<Range> register_ranges = {};
  /// For each register, whether its value must be kept from the start of a run or from one step to
  /// the next.
  std::vector<bool> is_lasting = {};

  [[nodiscard]] const Program& program() const { return lowered->program; }
  [[nodiscard]] const Routine& routine() const { return program().routines.back(); }
  /// The memory of lanes has a row for each cell, then this one for the numbers of their runs, and
  /// then one for each lasting register.
  [[nodiscard]] Cell row_of_run_numbers() const { return program().cells; }
  [[nodiscard]] bool is_narrow(Cell cell) const {
    return cell_ranges[static_cast<std::size_t>(cell)].within(narrow_ints);
  }
  /// The cell `base + offset`, whose base is a constant.
  [[nodiscard]] Cell cell_at(Register base, Cell offset = 0) const {
    return routine().registers[base].value + offset;
  }
};

/// The result is empty if the program does something that lanes cannot do. `lowered` must outlive
/// the plan.
std::optional<LanePlan> lane_plan_of(const Model& chain, const Lowered& lowered);

}  // namespace sosie::engine
