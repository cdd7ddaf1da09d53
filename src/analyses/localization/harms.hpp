#pragma once

#include "analyses/localization/beliefs.hpp"
#include "analyses/localization/ranking.hpp"

namespace sosie::localization {

/// The posterior mean and credible interval of a harm, as `Chain::harms` defines it.
struct Harm {
  double mean = 0;
  Range interval = {0, 0};
};

/// Estimates the harm of each suspect.
std::vector<Harm> harms_of(const Spectra& spectra, const DesignMatrix& design,
                           const std::vector<Belief>& beliefs, double confidence,
                           const Sampling& sampling);

}  // namespace sosie::localization
