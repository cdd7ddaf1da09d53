#pragma once

#include "analyses/localization/sampling.hpp"

namespace sosie::localization {

/// From this probability of being faulty on, a suspect stands out.
constexpr double accusing_probability = 0.95;

/// What the records say about one suspect. Damage is in deviations of one run's performance.
struct Belief {
  double fault_chance = 0;
  double damage = 0;           ///< expected; 0 without a fault
  double damage_variance = 0;  ///< large while a fault is in doubt
  double precision = 0;        ///< with which its own teams measure its effect
  double shortfall = 0;        ///< expected, behind a typical peer, with a fault or without
  /// By passes and failures alone, of which the fields above may know better.
  double chance_by_verdicts = 0;
};

struct Assessment {
  DesignMatrix design;
  std::vector<Belief> beliefs;  ///< one for each suspect
};

/// Empty if the teams did not differ, in their members or in their outcomes.
std::optional<Assessment> assess(const Spectra& spectra, const Sampling& sampling);

}  // namespace sosie::localization
