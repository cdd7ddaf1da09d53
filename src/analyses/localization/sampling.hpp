#pragma once

#include <atomic>
#include <functional>

#include "analyses/localization/chain.hpp"

namespace sosie::localization {

enum class SamplingEffort : std::uint8_t { quick, thorough };

struct Sampling {
  SamplingEffort effort = SamplingEffort::thorough;
  random::Stream stream = 0;
  int threads = 1;  ///< changes no result
  /// Once this is set, sampling a large table throws `Interrupted`. A small table is finished,
  /// since that takes little time.
  const std::atomic<bool>* interrupt = nullptr;
};

constexpr std::size_t most_chains = 4;

/// Runs the chains, calls `visit` for each state after the warm-up, and returns the number of those
/// states. Calls for different chains may overlap.
double for_each_state(const Spectra& spectra, const DesignMatrix& design,
                      const std::vector<double>& fault_chances, const Sampling& sampling,
                      const std::function<void(std::size_t number, const Chain&)>& visit);

}  // namespace sosie::localization
