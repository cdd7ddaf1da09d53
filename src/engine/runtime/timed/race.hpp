#pragma once

#include <string>

#include "engine/runtime/timed/agenda.hpp"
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
  [[nodiscard]] double next_time() const;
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
    const EdgeBranchRow* ending = nullptr;
  };

  /// An enabled transition blocks those of a lower rank.
  struct Rank {
    bool frees_committed = false;
    Priority priority;

    auto operator<=>(const Rank&) const = default;
  };

  // race.cpp
  /// Whether only a committed process can move, and so the others need not plan yet.
  [[nodiscard]] bool is_among_committed() const {
    return committed_ > 0 && committed_listeners_ == 0 && !tables_.has_priorities;
  }
  void invalidate(const Waiter& waiter);
  void enter(std::uint32_t process, std::uint32_t location);
  void count_committed(const LocationRow& location, int change);
  /// A fault is scheduled after all transitions that are due at its time, since they may avert it.
  static double just_after(double time) { return time + 2 * slack_at(time); }
  /// Puts the party's planned event in the agenda.
  void schedule(std::uint32_t party) {
    const PlannedEvent& planned_event = planned_events_[party];
    if (planned_event.time == infinity) {
      agenda_.erase(party);
    } else {
      agenda_.set(party,
                  planned_event.is_fault() ? just_after(planned_event.time) : planned_event.time);
    }
  }
  /// Makes the process due if its planned event is now, and otherwise puts that in the agenda.
  void enter_plan(std::uint32_t process) {
    const PlannedEvent& planned_event = planned_events_[process];
    PartySet& due = network_state_.is_committed(process) ? due_committed_ : due_;
    if (planned_event.time == now_ && planned_event.kind == PlannedEvent::Kind::fire) {
      agenda_.erase(process);
      due.insert(process);
    } else {
      due.erase(process);
      schedule(process);
    }
  }
  void replan(std::uint32_t process);
  void update_rates(std::uint32_t party);
  void extend_flow(std::uint32_t party);
  void refresh();
  void let_time_pass();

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

  // transition.cpp
  void fire_any(const PartySet& due);
  const EdgeBranchRow& draw_ending(std::uint32_t process, Offer offer);
  void choose_ending(Move& move);
  /// Chooses one of the receivers of a binary channel.
  void choose_receiver();
  void add_receivers(const Move& sender);
  void run_hook(TaskId task);
  void fire(std::uint32_t process, Offer offer);

  // faults.cpp
  [[noreturn]] void fail(const Span& span, std::string cause);
  [[noreturn]] void fail_with_event_of(std::uint32_t party);
  [[noreturn]] void fail_in_committed_state();
  void require_invariant(std::uint32_t process);
  void require_progress();

  const RaceTables& tables_;
  Caller caller_;
  Scanner scanner_;
  NetworkState network_state_;
  Planner planner_;
  Word* memory_;
  std::uint32_t processes_;
  double now_ = 0;
  double checkpoint_ = 0;  ///< the time some fixed number of transitions ago
  Agenda agenda_;
  std::vector<PlannedEvent> planned_events_;
  /// The processes that are due now: the committed ones, and the others.
  PartySet due_committed_;
  PartySet due_;
  /// The parties that must plan again.
  PartySet stale_committed_;
  PartySet stale_;
  PartySet stale_rate_groups_;
  PartySet stale_flows_;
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
