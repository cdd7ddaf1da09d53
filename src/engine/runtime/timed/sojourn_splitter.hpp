#pragma once

#include "engine/runtime/timed/race.hpp"

namespace sosie::engine {

/// Shows a race to the monitors as a series of sojourns. Clocks move between transitions, so a
/// delay is cut wherever a condition of a goal turns. Each call leaves the next sojourn in the task
/// frame.
class SojournSplitter {
 public:
  SojournSplitter(const RaceTables& tables, Race& race)
      : tables_(tables), cuts_(tables.cuts), race_(race) {}

  void start();
  void next();
  /// Draws the end of the current sojourn again, given that it lasts beyond this time.
  void redraw(double time);
  void transfer(Archive& archive) { archive.values(start_, end_, end_of_delay_, is_cut_); }

 private:
  void present();
  [[nodiscard]] double next_cut() const;

  const RaceTables& tables_;
  const Cuts& cuts_;
  Race& race_;
  double start_ = 0;
  double end_ = 0;
  double end_of_delay_ = 0;
  bool is_cut_ = false;
};

}  // namespace sosie::engine
