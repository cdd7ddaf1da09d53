// Splitting delays into sojourns. A monitor takes its conditions to be constant during a sojourn,
// but those that read clocks change between transitions. So each delay is cut at every moment at
// which such a condition may change, and at the time bounds that the goals must see.

#include "engine/runtime/timed/sojourn_splitter.hpp"

#include <algorithm>

namespace sosie::engine {

void SojournSplitter::start() {
  race_.start();
  start_ = 0;
  present();
}

void SojournSplitter::next_piece() {
  if (is_cut_) {
    race_.caller().halt_if_stopped();
    start_ = end_;
  } else {
    race_.step();
    start_ = race_.now();
  }
  present();
}

void SojournSplitter::redraw(double time) {
  race_.redraw(time);
  present();
}

double SojournSplitter::next_cut() const {
  const double end_of_delay = race_.next_time();
  double cut = cuts_.at_ends ? end_of_delay : infinity;
  if (const auto time = std::ranges::upper_bound(cuts_.times, start_); time != cuts_.times.end()) {
    cut = std::min(cut, *time);
  }
  const Scan& scan = cuts_.scan;
  if (scan.task == no_task) {
    return cut;
  }
  const Scanner& scanner = race_.scanner();
  const auto ask = [&](double time) { return scanner.run(scan.task, time); };
  const double limit = std::min({cut, end_of_delay, start_ + cuts_.longest_curve});
  const TurningPoint turn = scanner.next_turn(scan, scanner.look(start_, ask), limit, ask);
  const bool shows_last_moment =
      cuts_.before_turns && turn.stable_until > start_ + slack_at(start_);
  return std::min(cut, shows_last_moment ? turn.stable_until : turn.time);
}

void SojournSplitter::present() {
  const double end_of_delay = race_.next_time();
  const bool takes_time = end_of_delay > start_ + 3 * slack_at(start_);
  const double cut = may_cut_ && takes_time ? next_cut() : infinity;
  is_cut_ = cut < infinity && cut <= end_of_delay + slack_at(end_of_delay) / 2;
  end_ = std::min(cut, end_of_delay);
  if (cuts_.scan.task != no_task) {
    race_.scanner().show(tables_.tasks[cuts_.scan.task].flows, start_);
  }
  race_.caller().set_time(start_);
  race_.caller().task_frame()[TaskFrame::sojourn_end] = to_word(end_);
}

}  // namespace sosie::engine
