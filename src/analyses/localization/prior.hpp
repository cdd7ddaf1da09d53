#pragma once

#include "analyses/localization/fit.hpp"

namespace sosie::localization {

enum class Condition : std::uint8_t { usual, faulty, outstanding, excused };

/// A suspect's deviation from the typical effect of its peers, drawn given all else.
struct Draw {
  Condition condition = Condition::usual;
  double deviation = 0;
  /// Over all that could have been drawn: the chance of a fault, and the first two moments of the
  /// damage, which is 0 without one. Averaging these is far steadier than counting draws.
  double fault_chance = 0;
  double damage = 0;
  double squared_damage = 0;
};

/// What is believed of the members of one kind before their teams are seen. The two numbers are
/// learned from the members together, so one prior suits no fault, one and many.
class Prior {
 public:
  Prior(const PeerGroup& group, std::size_t group_count);

  [[nodiscard]] bool has_peers() const { return size_ > 1; }

  /// The evidence is about a deviation, from 0.
  Draw draw(const Evidence& evidence, random::Stream& stream) const;
  /// Whatever the condition.
  [[nodiscard]] double log_density(double deviation) const;

  /// How much the usual members differ.
  [[nodiscard]] double spread() const { return spread_; }
  void set_spread(double spread) { spread_ = spread; }
  [[nodiscard]] double log_density_of_spread(double log_spread) const;

  /// For a member whose chance of a fault is known from elsewhere, and whose damage is in question.
  void expect_fault(double chance);

  void redraw_fault_rate(double faults, random::Stream& stream);

 private:
  [[nodiscard]] double outstanding_rate() const;

  double size_;
  bool is_symmetric_;

  double expected_faults_;
  double fault_rate_;
  double spread_;
  double damage_scale_;
};

}  // namespace sosie::localization
