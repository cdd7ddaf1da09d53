#pragma once

#include <chrono>
#include <ostream>

#include "subjects/timing.hpp"

namespace sosie::report {

/// A line on a terminal that is redrawn while a job runs, and erased after it.
class ProgressBar {
 public:
  explicit ProgressBar(std::ostream& terminal) : terminal_(terminal) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(const subjects::Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;

  std::ostream& terminal_;
  Clock::time_point start_ = Clock::now();
  bool is_shown_ = false;
};

}  // namespace sosie::report
