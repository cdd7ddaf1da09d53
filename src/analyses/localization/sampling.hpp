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
  /// Once it is set, sampling a large table throws `Interrupted`. A small one is soon done anyway.
  const std::atomic<bool>* interrupt = nullptr;
};

constexpr std::size_t most_chains = 4;

/// Visits the states of some chains once they are warm, and returns how many there were. Chains
/// with different numbers may be visited at the same time.
double for_each_state(const Spectra& spectra, const DesignMatrix& design,
                      const std::vector<double>& fault_chances, const Sampling& sampling,
                      const std::function<void(std::size_t number, const Chain&)>& visit);

}  // namespace sosie::localization
