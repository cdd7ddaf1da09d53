#pragma once

#include "analyses/localization/ranking.hpp"

namespace sosie::localization {

/// The score of each entity by one of the classic formulas, which `bayes` is not.
std::vector<double> formula_scores(const Spectra& spectra, Method method);

}  // namespace sosie::localization
