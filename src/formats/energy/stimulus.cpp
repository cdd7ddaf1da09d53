#include "formats/energy/stimulus.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::energy {

Moments moments_of(const Architecture& architecture, std::vector<Time> samples) {
  Moments moments{{0}, std::move(samples)};
  const Time end = moments.samples.back();
  const Time hold = architecture.inputs.empty() ? end : architecture.hold;
  if (end / hold > limits::architecture_events) {
    refuse_long_test(architecture, end);
  }
  for (Time time = hold; time < end; time += hold) {
    moments.changes.push_back(time);
  }
  return moments;
}

void refuse_long_test(const Architecture& architecture, Time end) {
  throw InputError(fmt::format("a test of {} {} would have more than {} events", decimal_of(end),
                               architecture.time_unit, with_commas(limits::architecture_events)));
}

}  // namespace sosie::energy
