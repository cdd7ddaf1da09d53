#pragma once

#include "analyses/localization/fit.hpp"

namespace sosie::localization {

enum class Condition : std::uint8_t { usual, faulty, outstanding, excused };

/// A suspect's deviation from the typical effect of its peers, drawn from its full conditional
/// distribution.
struct Draw {
  Condition condition = Condition::usual;
  double deviation = 0;
  /// Expectations under that distribution: the probability of a fault, and the first two moments of
  /// the damage, which is 0 without one. Their averages have far less variance than those of the
  /// draws.
  double fault_chance = 0;
  double damage = 0;
  double squared_damage = 0;
};

/// The prior of the deviations of one kind's members. Its fault rate and its spread are learned
/// from all members together, so that it suits data with no fault, with one and with many.
class Prior {
 public:
  Prior(const PeerGroup& group, std::size_t group_count);

  [[nodiscard]] bool has_peers() const { return size_ > 1; }

  /// Draws a condition and a deviation. `evidence` must be relative to a deviation of 0.
  Draw draw(const Evidence& evidence, random::Stream& stream) const;
  /// The log prior density of a deviation, summed over the conditions.
  [[nodiscard]] double log_density(double deviation) const;

  /// The standard deviation among the usual members.
  [[nodiscard]] double spread() const { return spread_; }
  void set_spread(double spread) { spread_ = spread; }
  [[nodiscard]] double log_density_of_spread(double log_spread) const;

  /// Sets the probability of a fault to one that is known from elsewhere, and widens the prior of
  /// the damage, which is then the quantity to be estimated.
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
