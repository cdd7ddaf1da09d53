#pragma once

#include "localize/sampling.hpp"

namespace sosie::localize {

/// From this probability of being faulty on, a suspect stands out.
constexpr double accusing_probability = 0.95;

/// What the records say about one suspect. Damage is in deviations of one run's performance.
struct Belief {
  double fault_chance = 0;
  double damage = 0;           ///< expected; 0 without a fault
  double damage_variance = 0;  ///< large while a fault is in doubt
  double precision = 0;        ///< with which its own teams measure its effect
};

/// One for each suspect. The outcomes must vary.
std::vector<Belief> beliefs_of(const Spectra& spectra, const Design& design,
                               const Sampling& sampling);

}  // namespace sosie::localize
