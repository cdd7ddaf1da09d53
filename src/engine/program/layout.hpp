#pragma once

#include <vector>

#include "engine/program/program.hpp"
#include "model/type.hpp"

/// Where things are in memory, as far as code outside a program needs to know.
namespace sosie::engine {

/// Cell 0 is never used, so that the address 0 can stand for no constituent.
namespace cells {

constexpr Cell run_key = 1;  ///< the key with which the run has started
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

/// A program that can pause has these cells too, from `Layout::pause_cells` on.
namespace pause_cell {

// The program reads these to know where to pause.
constexpr Cell until_time = 0;
constexpr Cell last_moment = 1;  ///< the latest time that rounding may have made of `until_time`
constexpr Cell until_steps = 2;
constexpr Cell upper_level = 3;
constexpr Cell lower_level = 4;
/// When the run was last given another key.
constexpr Cell redrawn_at = 5;

// The program writes these about the current state.
constexpr Cell sojourn_start = 6;
constexpr Cell importance = 7;
constexpr Cell is_reported = 8;  ///< its row has been reported before a pause

constexpr Cell count = 9;

}  // namespace pause_cell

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
constexpr Cell mailboxes = 7;  ///< a pointer to its first `Mailbox`
constexpr Cell channels = 8;   ///< a pointer to its first `Channel`
constexpr Cell routes = 9;     ///< how many channels it has for each type of message
constexpr Cell attributes = 10;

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

struct VariableCells {
  Cell first = 0;
  const Type* type = nullptr;
};

/// A draw or a `send` on one path of calls, in a program that can replay.
struct ChancePoint {
  enum class Form : std::uint8_t {
    chance,
    integer,  ///< from a range
    element,  ///< from any other domain
    weighted,
    uniform,
    normal,
    exponential,
    send,
  };

  Form form = Form::chance;
  Span span = {};
  const Type* type = nullptr;  ///< of what is drawn or sent
  std::uint64_t key = 0;       ///< of a draw's stream, without the constituent's part
};

struct Layout {
  /// The model's variables that belong to no constituent, and the schedules of its events.
  std::vector<VariableCells> variables;
  /// The cells whose values outlast a step, apart from streams, constituents and their lists.
  std::vector<CellRange> lasting;
  Cell pause_cells = 0;  ///< 0 unless the program can pause

  /// These are seeded from the run's key before each run.
  std::vector<StreamCell> streams;

  /// Each table is a first cell and the constant values that start there.
  std::vector<std::pair<Cell, std::vector<Word>>> tables;

  // The variables of a Markov chain follow each other from here.
  Cell first_variable = 0;

  // The rest is for systems of systems.
  std::vector<GroupLayout> groups;
  /// For each system, the keys of the streams of its draw sites.
  std::vector<std::vector<std::uint64_t>> stream_keys;
  /// For each system, the types of message that it sends, in the order of their channels.
  std::vector<std::vector<std::size_t>> sent_messages;
  Cell turn_list = 0;  ///< the first cell of the `turn_lists`
  bool can_replay = false;
  std::vector<ChancePoint> chance_points;

  void add_lasting(Cell first, Cell count) {
    if (lasting.empty() || lasting.back().end != first) {
      lasting.push_back({first, first});
    }
    lasting.back().end += count;
  }
};

}  // namespace sosie::engine
