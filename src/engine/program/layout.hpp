#pragma once

#include <vector>

#include "engine/program/program.hpp"

/// Where things are in memory, as far as code outside a program needs to know.
namespace sosie::engine {

/// Cell 0 is never used, so that the address 0 can stand for no constituent.
namespace cells {

constexpr Cell run_key = 1;
constexpr Cell max_steps = 2;
constexpr Cell open_goals = 3;
constexpr Cell steps = 4;
constexpr Cell actor = 5;  ///< the constituent whose code is running, or 0
constexpr Cell first_goal = 6;

constexpr Cell goal_pending(std::size_t goal) {
  return first_goal + 4 * static_cast<Cell>(goal);
}
constexpr Cell goal_value(std::size_t goal) {
  return goal_pending(goal) + 1;
}
constexpr Cell goal_steps(std::size_t goal) {
  return goal_pending(goal) + 2;
}
constexpr Cell goal_time(std::size_t goal) {
  return goal_pending(goal) + 3;
}

}  // namespace cells

/// A constituent is a block of cells, and a value that names one is the block's address. These
/// offsets are followed by its attributes and then its variables.
namespace block {

constexpr Cell number = 0;  ///< in the entity table
constexpr Cell index = 1;   ///< in its group
constexpr Cell system = 2;
constexpr Cell streams = 3;  ///< the address of its random streams
constexpr Cell in_team = 4;
constexpr Cell present = 5;
constexpr Cell last_turn = 6;
constexpr Cell mail = 7;  ///< the cells in use in its mailboxes
constexpr Cell attributes = 8;

}  // namespace block

/// Lists of constituents are laid out as sets are: the count, then the ascending addresses.
struct GroupLayout {
  Cell first_block = 0;
  Cell block_cells = 0;
  Cell team_list = 0;
  Cell present_list = 0;
  Cell first_stream = 0;
};

struct StreamCell {
  Cell cell = 0;
  std::uint64_t key = 0;
};

struct Layout {
  /// Seeded from the run's key before each run.
  std::vector<StreamCell> streams;

  /// What some cells hold from the start, and always.
  std::vector<std::pair<Cell, std::vector<Word>>> tables;

  // Markov chains: the variables, in order.
  Cell first_variable = 0;

  // Systems of systems.
  std::vector<GroupLayout> groups;
  std::vector<std::vector<std::uint64_t>> stream_keys;  ///< of each system's draw sites
  Cell turn_list = 0;                                   ///< those who act in this tick, in order
};

}  // namespace sosie::engine
