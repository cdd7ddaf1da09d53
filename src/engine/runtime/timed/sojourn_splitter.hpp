#pragma once

#include "engine/runtime/timed/race.hpp"

namespace sosie::engine {

/// Shows a race to the monitors as a series of sojourns. Clocks move between transitions, so a
/// delay is cut wherever a condition of a goal turns. Each call leaves the next sojourn in the task
/// frame.
class SojournSplitter {
 public:
  SojournSplitter(const RaceTables& tables, Race& race)
      : tables_(tables),
        cuts_(tables.cuts),
        race_(race),
        may_cut_(cuts_.scan.task != no_task || !cuts_.times.empty()) {}

  void start();
  void next() {
    if (may_cut_) {
      next_piece();
      return;
    }
    race_.step();
    start_ = race_.now();
    race_.caller().task_frame()[TaskFrame::sojourn_end] = to_word(race_.next_time());
  }
  /// Draws the end of the current sojourn again, given that it lasts beyond this time.
  void redraw(double time);
  void transfer(Archive& archive) { archive.values(start_, end_, is_cut_); }

 private:
  void next_piece();
  void present();
  [[nodiscard]] double next_cut() const;

  const RaceTables& tables_;
  const Cuts& cuts_;
  Race& race_;
  bool may_cut_;
  double start_ = 0;
  double end_ = 0;
  bool is_cut_ = false;
};

}  // namespace sosie::engine
