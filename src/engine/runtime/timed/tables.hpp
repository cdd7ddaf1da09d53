#pragma once

#include <compare>
#include <limits>
#include <optional>
#include <vector>

#include "engine/program/program.hpp"
#include "engine/runtime/timed/wait_index.hpp"
#include "model/network.hpp"

/// What lowering tells a race about its network. All that depends on the model's expressions is a
/// task: a routine that is called back, and that speaks through the cells of the `TaskFrame`.
namespace sosie::engine {

struct TaskFrame {
  static constexpr Cell time = 0;  ///< at which a task reads the clocks
  static constexpr Cell slack = 1;
  /// The first later time at which the task may answer otherwise, as far as straight clocks tell,
  /// and the last before that at which it will not.
  static constexpr Cell next = 2;
  static constexpr Cell retreat = 3;
  /// Differs between two times if a comparison on a curve has turned.
  static constexpr Cell signature = 4;
  static constexpr Cell answer = 5;
  static constexpr Cell selection = 6;
  static constexpr Cell channel = 7;
  // For the monitors.
  static constexpr Cell sojourn_end = 8;
  static constexpr Cell work = 9;  ///< transitions, and steps in which only time has passed
  /// Three lists, whose lengths are answers: of a process's offers, of its receptions, of weights.
  static constexpr Cell lists = 10;
};

enum class TaskFrameList : std::uint8_t { offers, receptions, weights };

using TaskId = std::uint32_t;
constexpr TaskId no_task = std::numeric_limits<TaskId>::max();

struct Task {
  std::size_t routine = 0;
  Word argument = 0;
  /// The paces with differential equations whose clocks it reads or writes.
  std::vector<std::uint32_t> flows = {};
};

/// A task that is asked about the future.
struct Scan {
  TaskId task = no_task;
  /// Its `next` does not tell all, and so it must be sampled: where the flows take their steps, and
  /// if it is opaque, on a fine grid too.
  bool is_curved = false;
  bool is_opaque = false;
  std::vector<std::uint32_t> flows = {};
};

/// An edge with a value for its `select` variables, in one word, as tasks list them.
using Offer = Word;
constexpr Offer no_offer = -1;
constexpr Word selections_in_an_offer = Word{1} << 20;

constexpr Offer offer_of(std::size_t edge) {
  return static_cast<Word>(edge) * selections_in_an_offer;
}

constexpr std::size_t edge_of(Offer offer) {
  return static_cast<std::size_t>(offer) / selections_in_an_offer;
}

/// Its cell is 0 if there is none, or if the task finds it.
struct SentChannel {
  Cell cell = 0;
  TaskId task = no_task;

  [[nodiscard]] bool exists() const { return cell != 0 || task != no_task; }
};

struct EndingRow {
  double weight = 1;
  SentChannel channel = {};
  TaskId update = no_task;
  std::uint32_t target = 0;          ///< among all locations
  bool may_break_invariant = false;  ///< of the target
};

struct EdgeRow {
  const Edge* source = nullptr;
  SentChannel channel = {};
  bool is_binary = false;
  bool is_urgent = false;
  bool is_plain = false;     ///< it has one ending, and that is sure
  TaskId weights = no_task;  ///< unless they are constant
  std::vector<EndingRow> endings = {};
};

struct LocationRow {
  const Location* source = nullptr;
  Location::Kind kind = Location::Kind::ordinary;
  std::uint32_t number = 0;  ///< among all locations
  std::uint32_t first_edge = 0;
  Scan invariant = {};
  bool is_convex = false;  ///< the first comparison of the invariant that turns ends it
  Scan offers = {};        ///< of its internal and sending edges
  std::vector<Offer> fixed_offers = {};  ///< where that needs no task
  bool has_urgent_edge = false;
  bool has_binary_edge = false;
  bool has_receiving_edge = false;
  std::optional<double> exit_rate = {};
  TaskId exit_rate_task = no_task;
};

/// A location with an edge that may receive on some channel.
struct Listener {
  std::uint32_t process = 0;
  std::uint32_t location = 0;
  TaskId task = no_task;
  Offer sure_offer = no_offer;  ///< without a task
};

struct ProcessRow {
  const Automaton* source = nullptr;
  Cell location_cell = 0;
  std::uint32_t first_location = 0;
  Cell stream = 0;
  bool is_awaited = false;  ///< someone waits on its location
};

/// Of a transition. That of its processes is the highest among them.
struct Priority {
  int of_channel = 0;
  int of_process = 0;

  auto operator<=>(const Priority&) const = default;
};

/// A process with internal or sending edges, and a priority that none of its transitions exceeds.
struct Initiator {
  std::uint32_t process = 0;
  Priority ceiling;
};

/// Clocks whose rates one task works out.
struct Pace {
  std::vector<Cell> clocks;
  Span span;
  bool is_flow = false;    ///< a rate reads a clock
  TaskId task = no_task;   ///< of a flow, a scan
  bool is_sudden = false;  ///< a long step might pass over a change of a rate
};

/// Where the goals and watches need a sojourn to be cut, beside its transitions.
struct Cuts {
  Scan scan = {};
  std::vector<double> times = {};  ///< ascending
  /// They want to see the last moment of a sojourn; and also that before a comparison turns.
  bool at_ends = false;
  bool before_turns = false;
  double longest_curve = infinity;
};

/// Processes and then paces are numbered as the *parties* of a race.
struct RaceTables {
  Cell task_frame = 0;
  std::size_t longest_list = 1;
  Cell tie_stream = 0;
  Cell first_variable = 0;
  std::vector<Word> image;  ///< of the variables
  std::vector<Task> tasks;
  std::vector<TaskId> initialisers;
  TaskId before_update = no_task;
  TaskId after_update = no_task;
  std::vector<ProcessRow> processes;
  std::vector<LocationRow> locations;
  std::vector<EdgeRow> edges;
  std::vector<Pace> paces;
  /// These two have an entry for each cell of the variables, or are empty. Listeners are in the
  /// order of the system.
  std::vector<std::vector<Listener>> listeners;
  std::vector<int> channel_priorities;
  bool has_priorities = false;
  /// A guard on a curve decides who hears a broadcast, and so nobody knows how long a rank lasts.
  bool has_curved_broadcast = false;
  /// With priorities: from the highest ceiling down.
  std::vector<Initiator> initiators;
  WaitIndex waiters;
  /// Those whose exit rate reads a clock, and who draw again after every transition.
  std::vector<Waiter> restless;
  Cuts cuts;

  /// From the start of the task frame.
  [[nodiscard]] Cell offset_of(TaskFrameList list) const {
    return TaskFrame::lists + static_cast<Cell>(list) * static_cast<Cell>(longest_list);
  }
};

}  // namespace sosie::engine
