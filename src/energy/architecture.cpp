#include "energy/architecture.hpp"

#include <fmt/core.h>

#include <numeric>

namespace sosie::energy {

std::string decimal_of(Time time) {
  std::string text = fmt::format("{}.{:09}", time / one_unit, time % one_unit);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

Time tick_of(const Architecture& architecture) {
  Time tick = architecture.hold;
  for (const Component& component : architecture.components) {
    tick = std::gcd(tick, std::gcd(component.period, component.execution));
  }
  return tick;
}

}  // namespace sosie::energy
