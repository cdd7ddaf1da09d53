#pragma once

#include <chrono>
#include <functional>

#include "subjects/traffic/protocol.hpp"

namespace sosie::sumo {

/// Sends replies to Sosie, and acts as a watchdog: an alarm ends a process that completes no tick
/// in time.
class Reporter {
 public:
  explicit Reporter(double patience) : patience_(patience) {}

  void send(traffic::Reply::Kind kind, std::string text = "", std::size_t version = 0);
  void count_tick();

  /// Runs `work` in a forked process, waits for it to end, and reports a crash or a hang. If Sosie
  /// exits meanwhile, all the worker's processes end.
  void in_child(const std::function<void()>& work);

 private:
  void set_alarm(bool is_on) const;

  double patience_;
  bool is_watched_ = false;
  std::int64_t ticks_ = 0;
  std::chrono::steady_clock::time_point sent_at_ = std::chrono::steady_clock::now();
};

}  // namespace sosie::sumo
