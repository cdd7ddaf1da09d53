#pragma once

#include <chrono>
#include <functional>

#include "subjects/traffic/protocol.hpp"

namespace sosie::sumo {

/// The way back to Sosie, and the watch over this process: one that makes no tick in time is ended
/// by an alarm.
class Reporter {
 public:
  explicit Reporter(double patience) : patience_(patience) {}

  void send(traffic::Reply::Kind kind, std::string text = "", std::size_t version = 0);
  void count_tick();

  /// Runs `work` in a copy of this process, waits for its end, and reports a crash or a hang. If
  /// Sosie goes meanwhile, all the worker's processes end.
  void in_child(const std::function<void()>& work);

 private:
  void set_alarm(bool is_on) const;

  double patience_;
  bool is_watched_ = false;
  std::int64_t ticks_ = 0;
  std::chrono::steady_clock::time_point sent_at_ = std::chrono::steady_clock::now();
};

}  // namespace sosie::sumo
