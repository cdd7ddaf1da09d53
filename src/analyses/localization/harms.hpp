#pragma once

#include "analyses/localization/beliefs.hpp"
#include "analyses/localization/ranking.hpp"

namespace sosie::localization {

/// As `Chain::harms` defines it.
struct Harm {
  double mean = 0;
  Range interval = {0, 0};
};

/// One for each suspect.
std::vector<Harm> harms_of(const Spectra& spectra, const DesignMatrix& design,
                           const std::vector<Belief>& beliefs, double confidence,
                           const Sampling& sampling);

}  // namespace sosie::localization
