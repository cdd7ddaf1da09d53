#pragma once

#include <compare>
#include <limits>
#include <optional>
#include <vector>

#include "engine/program/program.hpp"
#include "engine/runtime/timed/wait_index.hpp"
#include "model/network.hpp"

/// What lowering tells a race about its network. All that depends on the model's expressions is a
/// task: a routine that the race calls, and that takes its arguments and leaves its results in the
/// cells of the `TaskFrame`.
namespace sosie::engine {

struct TaskFrame {
  static constexpr Cell time = 0;  ///< the time at which a task reads the clocks
  static constexpr Cell slack = 1;
  /// The first later time at which the task may answer otherwise, as far as clocks with steady
  /// rates tell, and the last time before that at which it will not.
  static constexpr Cell next = 2;
  static constexpr Cell stable_until = 3;
  /// It differs between two times if a comparison on a curve has changed between them.
  static constexpr Cell signature = 4;
  static constexpr Cell answer = 5;
  static constexpr Cell selection = 6;
  static constexpr Cell channel = 7;
  // The monitors read these two.
  static constexpr Cell sojourn_end = 8;
  static constexpr Cell work = 9;  ///< transitions, and steps in which only time has passed
  /// A task that plans leaves these two, and the kind of the event as its answer.
  static constexpr Cell planned_time = 10;
  static constexpr Cell planned_offer = 11;
  /// Three lists follow: a process's offers, its receptions, and weights. A task gives the length
  /// of a list as its answer.
  static constexpr Cell lists = 12;
};

enum class TaskFrameList : std::uint8_t { offers, receptions, weights };

using TaskId = std::uint32_t;
constexpr TaskId no_task = std::numeric_limits<TaskId>::max();

struct Task {
  std::size_t routine = 0;
  Word argument = 0;
  /// The rate groups with differential equations whose clocks it reads or writes.
  std::vector<std::uint32_t> flows = {};
};

/// A task that runs in most steps, with its routine at hand. One that needs flows has no routine
/// here, and is found by its id.
struct DirectTask {
  static constexpr std::uint32_t no_routine = std::numeric_limits<std::uint32_t>::max();

  TaskId id = no_task;
  std::uint32_t routine = no_routine;
  std::uint32_t argument = 0;
};

/// A task that is asked about the future.
struct Scan {
  TaskId task = no_task;
  /// A curved scan may change before its `next`, so it is sampled where its flows take their steps.
  /// An opaque one is also sampled on a fine grid.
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

/// The channel on which an edge sends. The cell is 0 if there is none, or if a task computes it.
struct SentChannel {
  Cell cell = 0;
  DirectTask task = {};

  [[nodiscard]] bool exists() const { return cell != 0 || task.id != no_task; }
};

/// A race keeps the parties of each class apart. The first two are processes, by their locations.
enum class PartyClass : std::uint8_t { uncommitted, committed, steady_rates, flow };

constexpr PartyClass class_in(Location::Kind kind) {
  return kind == Location::Kind::committed ? PartyClass::committed : PartyClass::uncommitted;
}

/// How a process plans in one location.
struct PlanRow {
  enum class Method : std::uint8_t {
    closed_form,  ///< the task draws the delay
    at_once,      ///< it cannot wait, and its edges are always enabled
    listed,       ///< it cannot wait, and the task lists its enabled edges
    never,        ///< it only receives, and can wait for ever
    scanned,      ///< the `Planner` does it
  };

  Method method = Method::scanned;
  DirectTask task = {};
  Offer only_offer = no_offer;  ///< for `at_once`
};

/// What one branch of an edge does.
struct EdgeEffect {
  DirectTask update = {};
  std::uint32_t target = 0;  ///< among all locations
  std::uint32_t location_cell = 0;
  std::uint32_t target_in_process = 0;
  PartyClass class_of_target = PartyClass::uncommitted;
  /// What it adds to the number of committed processes, and of those that have a receiving edge.
  std::int8_t committed_gain = 0;
  std::int8_t committed_listener_gain = 0;
  bool is_awaited = false;           ///< another party may wait on this change of location
  bool may_break_invariant = false;  ///< whether it may break the target's invariant
  PlanRow plan_of_target = {};
};

struct EdgeBranchRow {
  EdgeEffect effect = {};
  double weight = 1;
  SentChannel channel = {};
};

/// A transition reads only the first cache line of a solitary edge.
struct alignas(64) EdgeRow {
  EdgeEffect effect = {};  ///< if it is plain
  bool is_binary = false;
  bool is_urgent = false;
  bool is_plain = false;     ///< it has one ending, and that is sure
  bool is_solitary = false;  ///< it is plain, sends nothing, and no hook runs around it
  TaskId weights = no_task;  ///< computes the weights, unless they are constant
  SentChannel channel = {};  ///< if it is plain, this may be the channel of its ending
  const Edge* source = nullptr;
  std::vector<EdgeBranchRow> endings = {};
};

struct LocationRow {
  const Location* source = nullptr;
  Location::Kind kind = Location::Kind::ordinary;
  std::uint32_t first_edge = 0;
  Scan invariant = {};
  bool is_convex = false;  ///< the first comparison of the invariant that turns ends it
  Scan offers = {};        ///< lists its internal and sending edges
  std::vector<Offer> fixed_offers = {};  ///< that list, if it needs no task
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
  DirectTask task = {};
  Offer sure_offer = no_offer;  ///< its one offer, if it has no task
};

struct ProcessRow {
  const Automaton* source = nullptr;
  Cell location_cell = 0;
  std::uint32_t first_location = 0;
  Cell stream = 0;
};

/// The priority of a transition. `of_process` is the highest among the processes that take part.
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

/// A group of clocks whose rates one task computes.
struct RateGroup {
  std::vector<Cell> clocks;
  std::vector<Span> spans;  ///< a rule for each clock, for messages
  Span span;
  bool is_flow = false;    ///< a rate reads a clock
  DirectTask task = {};    ///< it is a scan if this is a flow
  bool is_sudden = false;  ///< a long step might pass over a change of a rate
};

/// Where the goals and watches need a sojourn to be cut, beside its transitions.
struct Cuts {
  Scan scan = {};
  std::vector<double> times = {};  ///< ascending
  /// Whether to show the last moment of each delay, and the last one before a comparison changes.
  bool at_ends = false;
  bool before_turns = false;
  double longest_curve = infinity;
};

/// Processes and then rate groups are numbered as the *parties* of a race.
struct RaceTables {
  Cell task_frame = 0;
  std::size_t longest_list = 1;
  Cell tie_stream = 0;
  Cell first_variable = 0;
  std::vector<Word> image;  ///< the initial values of the variables
  std::vector<Task> tasks;
  std::vector<TaskId> initialisers;
  TaskId before_update = no_task;
  TaskId after_update = no_task;
  std::vector<ProcessRow> processes;
  std::vector<LocationRow> locations;
  std::vector<PlanRow> plans;  ///< one for each location
  std::vector<EdgeRow> edges;
  std::vector<RateGroup> rate_groups;
  /// These two have an entry for each cell of the variables, or are empty. Listeners are in the
  /// order of the system.
  std::vector<std::vector<Listener>> listeners;
  std::vector<int> channel_priorities;
  bool has_priorities = false;
  /// Whether a guard on a curve decides who receives a broadcast, so that it is not known how long
  /// a rank lasts.
  bool has_curved_broadcast = false;
  /// With priorities, these are sorted from the highest ceiling down.
  std::vector<Initiator> initiators;
  WaitIndex waiters;
  /// The processes whose exit rate reads a clock, and which therefore draw again after every
  /// transition.
  std::vector<Waiter> clock_dependent_rates;
  Cuts cuts;

  /// Gives the offset of a list from the start of the task frame.
  [[nodiscard]] Cell offset_of(TaskFrameList list) const {
    return TaskFrame::lists + static_cast<Cell>(list) * static_cast<Cell>(longest_list);
  }
};

}  // namespace sosie::engine
