#include "energy/architecture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace sosie::energy {

std::string decimal_of(Time time) {
  std::string text = fmt::format("{}.{:09}", time / one_unit, time % one_unit);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

std::vector<PortRef> starved_ports(const Architecture& architecture) {
  std::set<PortRef> written;
  for (const Input& input : architecture.inputs) {
    written.insert(input.targets.begin(), input.targets.end());
  }
  std::vector<PortRef> starved;
  std::size_t before = 0;
  do {
    before = written.size();
    starved.clear();
    for (std::size_t at = 0; at < architecture.components.size(); ++at) {
      const Component& component = architecture.components[at];
      const auto awaited = std::ranges::find_if(component.triggering_ports, [&](std::size_t port) {
        return !written.contains({at, port});
      });
      if (awaited != component.triggering_ports.end()) {
        starved.push_back({at, *awaited});
        continue;
      }
      for (const Port& port : component.ports) {
        written.insert(port.targets.begin(), port.targets.end());
      }
    }
  } while (written.size() > before);
  return starved;
}

Time tick_of(const Architecture& architecture) {
  Time tick = architecture.hold;
  for (const Component& component : architecture.components) {
    tick = std::gcd(tick, std::gcd(component.period, component.execution));
  }
  return tick;
}

}  // namespace sosie::energy
