// Runs independent Markov chains in parallel and discards their warm-up. Their length follows from
// the size of the design matrix and not from a clock, and each has its own random stream, so the
// results do not depend on the machine or the number of threads.

#include "analyses/localization/sampling.hpp"

#include <algorithm>

#include "runs/parallel.hpp"
#include "support/interrupted.hpp"

namespace sosie::localization {
namespace {

constexpr int least_thorough_sweeps = 60;

struct Schedule {
  std::size_t chains = 1;
  int warm_up = 0;
  int sweeps = 0;
};

/// Small tables get long chains, since their sweeps are cheap and their posteriors have many modes.
Schedule schedule_for(const DesignMatrix& design, SamplingEffort effort) {
  if (effort == SamplingEffort::quick) {
    return {1, 15, 30};
  }
  // The cost of one sweep, in units of about a nanosecond.
  double work = 2e4 + 60 * static_cast<double>(design.row_count);
  for (const Suspect& suspect : design.suspects) {
    work += 300 + 4 * static_cast<double>(suspect.rows.size());
  }
  constexpr double work_of_chain = 2.5e7;
  const auto sweeps =
      static_cast<int>(std::clamp<double>(work_of_chain / work, least_thorough_sweeps, 2000));
  return {most_chains, sweeps / 2, sweeps};
}

}  // namespace

double for_each_state(const Spectra& spectra, const DesignMatrix& design,
                      const std::vector<double>& fault_chances, const Sampling& sampling,
                      const std::function<void(std::size_t number, const Chain&)>& visit) {
  const Schedule schedule = schedule_for(design, sampling.effort);
  const bool is_large =
      schedule_for(design, SamplingEffort::thorough).sweeps == least_thorough_sweeps;
  in_parallel(schedule.chains, sampling.threads, [&](std::size_t number) {
    Chain chain(scale_of(spectra), design, fault_chances, random::derive(sampling.stream, number));
    for (int sweep = -schedule.warm_up; sweep < schedule.sweeps; ++sweep) {
      if (is_large && or_never(sampling.interrupt)) {
        throw Interrupted();
      }
      chain.sweep();
      if (sweep >= 0) {
        visit(number, chain);
      }
    }
  });
  return static_cast<double>(schedule.chains) * schedule.sweeps;
}

}  // namespace sosie::localization
