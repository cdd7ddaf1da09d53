#pragma once

#include <cstdint>
#include <vector>

#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// The times at which a test changes the inputs, and those at which it samples the energy. Both
/// lists are in increasing order, and the first change is at 0.
struct Moments {
  std::vector<Time> changes;
  std::vector<Time> samples;

  bool operator==(const Moments&) const = default;
};

/// For each change of the inputs, a value for each input.
using InputValues = std::vector<std::vector<std::int64_t>>;

/// What a test does to an architecture, without the energy that it expects.
struct Stimulus {
  Moments moments;
  InputValues values;

  bool operator==(const Stimulus&) const = default;
};

/// These samples, with a change at each multiple of the hold time before the last of them. Throws
/// `InputError` if that makes too many.
Moments moments_of(const Architecture& architecture, std::vector<Time> samples);

/// Throws the `InputError` for a test that has too many events up to the time `end`.
[[noreturn]] void refuse_long_test(const Architecture& architecture, Time end);

}  // namespace sosie::energy
