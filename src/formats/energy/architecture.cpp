#include "formats/energy/architecture.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace sosie::energy {

BehaviourVariable variable_of(const Component& component, VariableId id) {
  using Kind = BehaviourVariable::Kind;
  const std::size_t ports = component.ports.size();
  if (id < ports) {
    return {Kind::input, id};
  }
  if (id < 2 * ports) {
    return {Kind::output, id - ports};
  }
  return {Kind::state, id - 2 * ports};
}

std::vector<std::size_t> input_ports_of(const std::vector<Port>& ports) {
  std::vector<std::size_t> read;
  for (std::size_t port = 0; port < ports.size(); ++port) {
    if (ports[port].is_read) {
      read.push_back(port);
    }
  }
  return read;
}

// This is a least fixed point. It begins with the ports that the inputs write, and adds those of
// each component that can start, until none is added.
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
      if (component.is_removed) {
        continue;
      }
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
