#pragma once

#include <optional>

#include "formats/table/rows.hpp"

namespace sosie::energy {

/// A time such as `14:03:22.005`, `2:03:22 PM`, `2026-03-01T14:03:22,5+01:00`, or Excel's
/// `03:22.5`.
struct TimeOfDay {
  /// The date as written. Only whether it moves on by a day matters, so `01/02/2026` may stay
  /// ambiguous.
  std::string date;
  /// The time since midnight, less the offset of its zone. It is a whole number, so that steps
  /// between rows are exact.
  std::int64_t nanoseconds = 0;

  /// Empty if the text is no time of day. That includes `14:03`, which may begin with hours or with
  /// minutes.
  static std::optional<TimeOfDay> of(std::string_view text);
};

/// Turns the times of day of one recording, in their order, into seconds since its start.
class ElapsedTime {
 public:
  /// Without `start`, the first time is the start. But one in the first minute after 0:00, without
  /// a date, is that of a stopwatch, and counts from 0.
  explicit ElapsedTime(const std::optional<TimeOfDay>& start) : start_(start) {}

  /// Throws `InputError` if the date leaps, or if the times are too coarse to tell rows apart.
  double seconds_at(const table::Cell& cell);

 private:
  std::optional<TimeOfDay> start_;
  std::optional<TimeOfDay> last_;
  std::int64_t elapsed_ = 0;
  int repeats_ = 0;
};

}  // namespace sosie::energy
