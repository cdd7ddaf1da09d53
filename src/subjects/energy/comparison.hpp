#pragma once

#include <span>

#include "analyses/mutation/mutation_subject.hpp"
#include "formats/energy/signals/test_file.hpp"

namespace sosie::energy {

/// The sample at which an energy is furthest beyond its limit, or comes nearest to it.
struct Deviation {
  std::size_t sample = 0;
  double expected = 0;
  double found = 0;
  double limit = 0;
  bool exceeds = false;
};

/// Sets the limits of a test that has its expected energy.
void set_limits(SignalTest& test, const SignalThreshold& threshold);

/// Compares the energies `found` with those that the test expects. The test must have its limits,
/// and `found` must not be empty.
Deviation deviation_of(std::span<const double> found, const SignalTest& test);

/// A text such as `energy 812 for 790 at 100 ms (threshold 7.9)`.
std::string describe(const Deviation& deviation, const SignalTest& test);

/// Plots `found` beside the expected energy, with no more points than a chart can show.
mutation::Plot plot_of(std::span<const double> found, const SignalTest& test, std::string caption);

}  // namespace sosie::energy
