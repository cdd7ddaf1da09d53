#include "subjects/energy/comparison.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sosie::energy {

void set_limits(SignalTest& test, const SignalThreshold& threshold) {
  test.limits.assign(test.expected.size(), threshold.limit_for(test.expected.back()));
}

Deviation deviation_of(std::span<const double> found, const SignalTest& test) {
  const auto excess = [&](std::size_t sample) {
    return std::fabs(found[sample] - test.expected[sample]) - test.limits[sample];
  };
  std::size_t worst = 0;
  for (std::size_t sample = 1; sample < found.size(); ++sample) {
    worst = excess(sample) >= excess(worst) ? sample : worst;
  }
  return {worst, test.expected[worst], found[worst], test.limits[worst],
          exceeds(found[worst] - test.expected[worst], test.limits[worst], test.expected.back())};
}

std::string describe(const Deviation& deviation, const SignalTest& test) {
  return fmt::format("energy {:.6g} for {:.6g} at {}{}{} (threshold {:.4g})", deviation.found,
                     deviation.expected,
                     decimal_of(test.stimulus.moments.samples[deviation.sample]),
                     test.time_unit.empty() ? "" : " ", test.time_unit, deviation.limit);
}

mutation::Plot plot_of(std::span<const double> found, const SignalTest& test, std::string caption) {
  constexpr std::size_t most_points = 100;
  mutation::Plot plot{with_unit("time", test.time_unit),
                      with_unit("energy", test.energy_unit),
                      std::move(caption),
                      {0},
                      {0},
                      {0},
                      {test.limits.front()}};
  const std::vector<Time>& samples = test.stimulus.moments.samples;
  const std::size_t worst = found.empty() ? 0 : deviation_of(found, test).sample;
  const std::size_t stride = 1 + samples.size() / most_points;
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    if (sample % stride == 0 || sample == worst || sample + 1 == samples.size()) {
      plot.times.push_back(units_in(samples[sample]));
      plot.original.push_back(test.expected[sample]);
      plot.limits.push_back(test.limits[sample]);
      if (sample < found.size()) {
        plot.mutant.push_back(found[sample]);
      }
    }
  }
  return plot;
}

}  // namespace sosie::energy
