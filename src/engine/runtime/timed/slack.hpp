#pragma once

#include <algorithm>

namespace sosie::engine {

/// Rounding must not break a tie, or make a clock miss its bound. So two numbers that differ by
/// this share, which is some 250 times the last digit, count as equal.
constexpr double relative_slack = 0x1p-44;

/// This keeps the slack above 0 at the start of a run.
constexpr double least_time_scale = 1e-3;

/// Two moments that are no further apart than this are the same.
constexpr double slack_at(double time) {
  return relative_slack * (time + least_time_scale);
}

/// The rounding error of a time gives a clock an error in proportion to its rate. The clock keeps
/// that error when it slows down.
constexpr double error_after(double error, double rate, double time) {
  return std::max(error, std::max(rate, -rate) * slack_at(time));
}

}  // namespace sosie::engine
