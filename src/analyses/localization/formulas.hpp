#pragma once

#include "analyses/localization/ranking.hpp"

namespace sosie::localization {

/// The suspiciousness of each entity by one of the classic formulas. `method` must not be `bayes`.
std::vector<double> formula_scores(const Spectra& spectra, Method method);

}  // namespace sosie::localization
