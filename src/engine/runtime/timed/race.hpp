#pragma once

#include <array>
#include <string>

#include "engine/runtime/timed/agenda.hpp"
#include "engine/runtime/timed/party_set.hpp"
#include "engine/runtime/timed/planner.hpp"

namespace sosie::engine {

/// Makes the transitions of a network of timed automata. Each process keeps its drawn time in an
/// agenda, and draws again only when it moves, or when something that it has read changes. The
/// methods that run tasks throw `Halt`.
class Race {
 public:
  Race(const RaceTables& tables, const Caller& caller);
  Race(const Race&) = delete;
  Race& operator=(const Race&) = delete;

  void start();
  /// Goes on to `next_time`, and makes the transition that is due there, if one is.
  /// Leaves the new time in the task frame.
  void step();
  /// Says that these cells have changed.
  void touch(Cell first, Cell count);

  /// Copies the race between two steps. The cells must have been restored before.
  void transfer(Archive& archive);
  /// Draws all pending delays again, given that no transition has come up to this time.
  void redraw(double time);
  /// The value of the clock with this first cell, at a time before the next step.
  [[nodiscard]] double clock_at(Cell clock, double time) const;

  [[nodiscard]] double now() const { return now_; }
  /// The time of the next step, which is infinite if nothing will ever happen.
  [[nodiscard]] double next_time() const { return as_real(next_time_); }
  [[nodiscard]] const Caller& caller() const { return caller_; }
  [[nodiscard]] const Scanner& scanner() const { return scanner_; }

  /// After a fault, these give its site if the race itself has found it, and the process that was
  /// being evaluated, if any.
  [[nodiscard]] const std::optional<FaultSite>& fault() const { return fault_; }
  [[nodiscard]] const Automaton* actor() const {
    return network_state_.actor == NetworkState::no_actor
               ? nullptr
               : tables_.processes[network_state_.actor].source;
  }

 private:
  struct Move {
    std::uint32_t process = 0;
    Offer offer = no_offer;
    const EdgeEffect* effect = nullptr;
  };

  /// An enabled transition blocks those of a lower rank.
  struct Rank {
    bool frees_committed = false;
    Priority priority;

    auto operator<=>(const Rank&) const = default;
  };

  /// The processes of a class that are due now.
  PartySet& due(PartyClass party_class) { return due_[static_cast<std::size_t>(party_class)]; }
  /// The parties of a class that must plan again.
  PartySet& stale(PartyClass party_class) { return stale_[static_cast<std::size_t>(party_class)]; }
  /// Whether only a committed process can move, and so the others need not plan yet.
  [[nodiscard]] bool is_among_committed() const {
    return committed_ > 0 && committed_listeners_ == 0 && !tables_.has_priorities;
  }
  void invalidate(std::uint32_t party) {
    stale(network_state_.positions[party].party_class).insert(party);
  }
  /// A fault is scheduled after all transitions that are due at its time, since they may avert it.
  static double just_after(double time) { return time + 2 * slack_at(time); }
  /// Puts the party's planned event in the agenda.
  void schedule(std::uint32_t party);
  /// Makes the process due if its planned event is now, and otherwise puts that in the agenda.
  void enter_plan(std::uint32_t process);

  // race.cpp
  Word run_with_flows(TaskId task);
  void invalidate_clock_dependent_rates();
  void run_hook(TaskId task);
  void plan_by_scanning(std::uint32_t process);
  /// Enters a new plan, after it has made sure that the invariant holds.
  void enter_checked_plan(std::uint32_t process);
  void extend_flow(std::uint32_t party);
  void restart_flows();
  /// Goes on to the earliest events of the agenda, and makes their processes due.
  void let_time_pass();

  // race_step.cpp
  /// The task frame must have the present time.
  Word run_now(const DirectTask& task);
  void wake_waiters(Cell cell);
  void replan(std::uint32_t process, const PlanRow& row, PartySet& due_ones);
  /// Lets this process plan, and then the stale ones of its class.
  void replan_from(std::uint32_t process, const PlanRow& row, PartyClass party_class);
  void replan_stale(PartyClass party_class);
  void update_rates(std::uint32_t party);
  void update_stale_rates();
  void check_invariants();
  /// Lets the stale parties plan again, as far as they are needed.
  void refresh();
  /// Likewise, where the process that has moved last is not yet listed as stale.
  void refresh_after(const Move& last);
  void find_next_time();
  /// Does what `step` does after its transition.
  void prepare_step();
  void take_edge(const Move& move);
  void list_as_stale(const Move& move);
  Move move_by(std::uint32_t process, Offer offer);
  void add_receivers(const Move& sender, const EdgeRow& edge, const SentChannel& sent);
  /// These two give the last move of the transition.
  Move take_edges_together(std::uint32_t process, Offer offer);
  Move make_transition(std::uint32_t process, Offer offer);
  /// Goes on to the next time, and gives the process that moves there, which is then not due any
  /// more. It gives `no_actor` if none moves, or if the choice is by rank.
  std::uint32_t choose_process();
  void fire(std::uint32_t process, Offer offer);
  [[nodiscard]] const EdgeRow* prefetch_next_edge() const;
  void prefetch_cells_of(const EdgeEffect& effect) const;

  // priorities.cpp
  void fire_by_rank();
  Rank rank_of(std::uint32_t process, Offer offer);
  Rank rank_with(std::uint32_t process, Offer offer, const SentChannel& sent);
  /// The candidates are the transitions of the highest rank that has been seen.
  void add_candidate(const Move& move, const Rank& rank);
  /// Makes candidates of the enabled transitions that block the present ones, if there are any.
  bool find_blockers();
  /// Gives the time up to which its enabled transitions and their ranks stay as they are, if no
  /// process moves.
  double ranks_last_until(std::uint32_t process);
  /// Makes all due processes draw again, and tells whether time can pass then.
  bool postpone_due();
  void fire_candidate();

  // choices.cpp
  Offer any_of(std::uint32_t process, Offers offers);
  /// Chooses among the enabled edges of a process, and gives `no_offer` if it has none.
  Offer choose_offer(std::uint32_t process);
  const EdgeBranchRow& draw_ending(std::uint32_t process, Offer offer);
  /// Chooses one of the receivers of a binary channel.
  void choose_receiver();

  // faults.cpp
  [[noreturn]] void fail(const Span& span, std::string cause);
  [[noreturn]] void fail_with_event_of(std::uint32_t party);
  [[noreturn]] void fail_with_rate(const Span& span);
  [[noreturn]] void fail_in_committed_state();
  void require_invariant(std::uint32_t process);
  void require_progress();

  const RaceTables& tables_;
  Caller caller_;
  Scanner scanner_;
  NetworkState network_state_;
  Planner planner_;
  Word* memory_;
  Word* task_frame_;
  const EdgeRow* edges_;
  const PlanRow* plans_;
  std::uint32_t processes_;
  double now_ = 0;
  /// Each step waits for the time that the last has drawn. The bits of a real pass through memory
  /// faster than the real does.
  Word next_time_ = 0;
  /// Whether the network has neither priorities nor exit rates that read clocks.
  bool is_usual_;
  double checkpoint_ = 0;              ///< the time some fixed number of transitions ago
  std::int64_t until_checkpoint_ = 0;  ///< in transitions
  Agenda agenda_;
  std::vector<PlannedEvent> planned_events_;
  std::array<PartySet, 2> due_;
  std::array<PartySet, 4> stale_;
  /// The processes whose invariants the last transition may have broken. Planning would find that
  /// out, but they do not plan while only committed processes can move.
  PartySet unchecked_;
  /// The processes that have put off their draws for a higher transition, and plan again after the
  /// next one.
  PartySet blocked_;
  int committed_ = 0;
  int committed_listeners_ = 0;
  /// The moves of the current transition, with the sender first. There is room for every process.
  std::vector<Move> moves_;
  std::size_t move_count_ = 0;
  std::vector<Move> candidates_;
  Rank rank_of_candidates_;
  std::optional<FaultSite> fault_;
};

/// Draws a position below `count` uniformly. With a count of 1 it uses no random number.
inline std::size_t any_of_count(random::Stream& stream, std::size_t count) {
  return count == 1 ? 0 : random::position(stream, count);
}

}  // namespace sosie::engine
