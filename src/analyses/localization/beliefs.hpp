#pragma once

#include "analyses/localization/sampling.hpp"

namespace sosie::localization {

/// A suspect is accused if its posterior probability of a fault is at least this.
constexpr double accusing_probability = 0.95;
/// From this probability on, it is named as likely, and kept out of the teams that judge others.
constexpr double suspecting_probability = 0.5;

/// A summary of the posterior of one suspect. Its damage is the performance that its fault costs a
/// team, in standard deviations of one run's performance.
struct Belief {
  double fault_chance = 0;
  double damage = 0;           ///< the posterior mean, counting 0 for no fault
  double damage_variance = 0;  ///< large while it is uncertain whether there is a fault
  double precision = 0;        ///< the inverse variance with which its teams measure its effect
  double shortfall = 0;        ///< the mean of how far it is below a typical peer, faulty or not
  /// The probability of a fault from passes and failures alone. The fields above also use margins.
  /// It stays 0 unless the two analyses were made separately.
  double chance_by_verdicts = 0;
};

struct Assessment {
  DesignMatrix design;
  std::vector<Belief> beliefs;  ///< one for each suspect
};

/// Samples the posterior of every suspect. The result is empty if all teams had the same members,
/// or all had the same outcome.
std::optional<Assessment> assess(const Spectra& spectra, const Sampling& sampling);

}  // namespace sosie::localization
