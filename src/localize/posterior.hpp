#pragma once

#include "localize/design.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

namespace sosie::localize {

/// From this probability of being faulty on, a suspect stands out.
constexpr double accusing_probability = 0.95;

/// What the records say about one suspect. Damage is in deviations of one run's performance.
struct Belief {
  double fault_chance = 0;
  double damage = 0;           ///< expected; 0 without a fault
  double damage_variance = 0;  ///< large while a fault is in doubt
  double precision = 0;        ///< with which its own teams measure its effect
  double harm = 0;             ///< as `Chain::harms` defines it; only in a thorough posterior
  Range harm_interval = {};
};

enum class Effort : std::uint8_t { quick, thorough };

/// One for each suspect. The outcomes must vary.
std::vector<Belief> posterior_of(const Spectra& spectra, const Design& design, Effort effort,
                                 double confidence, random::Stream stream);

}  // namespace sosie::localize
