#pragma once

#include <span>
#include <vector>

#include "formats/machines/alphabet.hpp"

namespace sosie::machines {

/// A set of values for the times that are left until some deadlines, given by bounds on each and on
/// each difference of two (Dill's difference bound matrix). The bounds are kept as tight as they
/// can be. They are whole milliseconds, so any value within them can be completed to a whole point.
class Zone {
 public:
  /// Each deadline is at least a millisecond away, and nothing else is known.
  explicit Zone(std::size_t deadlines = 0);

  [[nodiscard]] std::size_t deadlines() const { return size_ - 1; }
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  [[nodiscard]] Milliseconds least(std::size_t deadline) const { return -at(0, deadline + 1); }
  [[nodiscard]] Milliseconds most(std::size_t deadline) const { return at(deadline + 1, 0); }
  /// The other zone must have the same number of deadlines.
  [[nodiscard]] bool includes(const Zone& other) const;

  void require_at_least(std::size_t deadline, Milliseconds time) { bound(0, deadline + 1, -time); }
  void require_at_most(std::size_t deadline, Milliseconds time) { bound(deadline + 1, 0, time); }
  /// Lets any amount of time pass, including none, that leaves at least `margin` until each
  /// deadline.
  void let_time_pass(Milliseconds margin);

  /// Where a deadline comes from after a step: it is the earlier one with the index `kept`, or else
  /// a new one that is `delay` away.
  struct Origin {
    std::optional<std::size_t> kept = {};
    Milliseconds delay = 0;

    bool operator==(const Origin&) const = default;
  };
  [[nodiscard]] Zone after_step(std::span<const Origin> origins) const;

 private:
  /// Returns the upper bound on `one` minus `other`. Index 0 is the present, and the deadlines
  /// follow.
  [[nodiscard]] Milliseconds at(std::size_t one, std::size_t other) const {
    return bounds_[one * size_ + other];
  }
  void bound(std::size_t one, std::size_t other, Milliseconds most);

  std::size_t size_;
  std::vector<Milliseconds> bounds_;
  bool is_empty_ = false;
};

}  // namespace sosie::machines
