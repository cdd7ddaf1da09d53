#include "subjects/energy/architecture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "support/digest.hpp"

namespace sosie::energy {
namespace {

std::string text_of(const Term& term) {
  std::string text = fmt::format("({} {} {}", static_cast<int>(term.kind), term.number,
                                 static_cast<int>(term.operation));
  for (const Term& operand : term.operands) {
    text += text_of(operand);
  }
  return text + ")";
}

std::string text_of(const std::vector<PortRef>& targets) {
  std::string text = "to";
  for (const auto& [component, port] : targets) {
    text += fmt::format(" {}.{}", component, port);
  }
  return text;
}

void add_behaviour(const Behaviour& behaviour, Digest& digest) {
  for (const State& state : behaviour.states) {
    digest.add(fmt::format("state {}", state.initial));
  }
  for (const Branch& branch : behaviour.branches) {
    digest.add(
        fmt::format("cost {} {}", branch.cost, branch.condition ? text_of(*branch.condition) : ""));
    for (const Update& update : branch.updates) {
      digest.add(text_of(update.target) + text_of(update.value));
    }
  }
}

}  // namespace

std::vector<std::size_t> input_ports_of(const std::vector<Port>& ports) {
  std::vector<std::size_t> read;
  for (std::size_t port = 0; port < ports.size(); ++port) {
    if (ports[port].is_read) {
      read.push_back(port);
    }
  }
  return read;
}

std::string meaning_of(const Architecture& architecture) {
  Digest digest;
  digest.add(fmt::format("hold {}", architecture.hold));
  for (const Input& input : architecture.inputs) {
    digest.add(fmt::format("input {} {} {}", input.low, input.high, text_of(input.targets)));
  }
  for (const Component& component : architecture.components) {
    digest.add(fmt::format("component {} {} {} {}", component.is_removed, component.period,
                           component.execution, component.power));
    for (const std::size_t port : component.triggering_ports) {
      digest.add(fmt::format("on {}", port));
    }
    for (const Port& port : component.ports) {
      digest.add(text_of(port.targets));
    }
    add_behaviour(component.behaviour, digest);
  }
  return digest.text();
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
