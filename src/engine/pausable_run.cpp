// A run that pauses and branches. The program does the pausing (lower/pauses.cpp), and each service
// copies its own state. This file keeps what they do not know: the time up to which the run has
// been looked at, and its key.
//
// Under another key the future is drawn given the past up to that time. This is right because each
// pause is at a stopping time: the decision to pause, and the reason that is given, use the states
// so far and the fact that no transition has come before that time, but no delay beyond it.

#include "engine/pausable_run.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "engine/lower/monitor.hpp"
#include "support/random.hpp"

namespace sosie::engine {

void set_pause(Word* pause_cells, const Until& until, const Model& model) {
  // No comparison with this holds.
  constexpr double no_level = std::numeric_limits<double>::quiet_NaN();
  pause_cells[pause_cell::until_time] = to_word(until.time);
  pause_cells[pause_cell::last_moment] = to_word(last_moment_of(until.time, model));
  pause_cells[pause_cell::until_steps] = until.steps;
  pause_cells[pause_cell::upper_level] = to_word(until.upper_level.value_or(no_level));
  pause_cells[pause_cell::lower_level] = to_word(until.lower_level.value_or(no_level));
}

PausableRun::PausableRun(const SharedCode& code, const Request& request,
                         const std::atomic<bool>& stop)
    : code_(code),
      run_(code, request, stop, nullptr),
      reader_(code.entity_table.model(), code.lowered.layout, run_.memory(), run_.runtime()),
      pause_cells_(run_.memory() + code.lowered.layout.pause_cells) {}

void PausableRun::reset(std::int64_t number, const GoalSet& goals) {
  // A whole run may leave these to be overwritten later, but a paused one is looked at and copied.
  std::fill(run_.memory() + cells::first_goal, run_.memory() + cells::goal_pending(goals.size()),
            0);
  std::fill_n(pause_cells_, pause_cell::count, 0);
  run_.runtime().forget_last_run();

  const Until first_state{.steps = 0};
  set_pause(pause_cells_, first_state, code_.entity_table.model());
  time_ = 0;
  end_.reset();
  note(run_.start(number, goals), first_state);
  key_ = lineage_ = static_cast<std::uint64_t>(run_.memory()[cells::run_key]);
}

double PausableRun::importance() const {
  return as_real(pause_cells_[pause_cell::importance]);
}

std::optional<Stop> PausableRun::reached_on_entry(const Until& until) const {
  if ((until.upper_level && importance() >= *until.upper_level) ||
      (until.lower_level && importance() < *until.lower_level)) {
    return Stop::level;
  }
  return steps() >= until.steps ? std::optional(Stop::steps) : std::nullopt;
}

Stop PausableRun::note(Status status, const Until& until) {
  time_ = std::max(time_, as_real(pause_cells_[pause_cell::sojourn_start]));
  if (status != Status::paused) {
    const Stop unfinished = status == Status::faulted ? Stop::failed : Stop::abandoned;
    return end_.emplace(status == Status::done ? Stop::verdict : unfinished);
  }
  if (const std::optional<Stop> stop = reached_on_entry(until)) {
    return *stop;
  }
  if (!code_.entity_table.model().is_discrete()) {
    time_ = std::max(time_, until.time);
  }
  return Stop::time;
}

Stop PausableRun::advance(const Until& until) {
  if (const std::optional<Stop> stop = end_ ? end_ : reached_on_entry(until)) {
    return *stop;
  }
  if (until.time < time_) {
    return Stop::time;
  }
  set_pause(pause_cells_, until, code_.entity_table.model());
  return note(run_.resume(), until);
}

void PausableRun::read_outcomes(std::span<Outcome> outcomes) const {
  run_.read_outcomes(outcomes, end_.has_value());
}

std::uint64_t PausableRun::fingerprint() const {
  const Program& program = code_.lowered.program;
  return random::derive(program.instructions, static_cast<std::uint64_t>(program.cells));
}

void PausableRun::save(Snapshot& snapshot) const {
  if (end_.value_or(Stop::verdict) != Stop::verdict) {
    throw std::logic_error("only a run that is paused or has its verdict can be saved");
  }
  snapshot.key = key_;
  Archive archive = Archive::saving_to(snapshot.words);
  std::uint64_t program = fingerprint();
  bool is_over = end_.has_value();
  double time = time_;
  std::uint64_t lineage = lineage_;
  archive.values(program, is_over, time, lineage);
  run_.transfer(archive);
}

void PausableRun::restore(const Snapshot& snapshot, StreamKey key) {
  if (snapshot.words.empty() || snapshot.words.front() != static_cast<Word>(fingerprint())) {
    throw std::logic_error("this snapshot was not saved from a run of this program");
  }
  Archive archive = Archive::restoring_from(snapshot.words);
  std::uint64_t program = 0;
  bool is_over = false;
  archive.values(program, is_over, time_, lineage_);
  run_.transfer(archive);
  end_ = is_over ? std::optional(Stop::verdict) : std::nullopt;
  key_ = key;
  if (is_over || key == snapshot.key) {
    return;
  }
  // With the lineage and the place mixed in, a key that is used again repeats no random numbers.
  for (const Word part : {static_cast<Word>(key), steps(), to_word(time_)}) {
    lineage_ = random::derive(lineage_, static_cast<std::uint64_t>(part));
  }
  pause_cells_[pause_cell::redrawn_at] = to_word(time_);
  if (const Status status = run_.redraw(lineage_, time_); status != Status::done) {
    note(status, {});
  }
}

}  // namespace sosie::engine
