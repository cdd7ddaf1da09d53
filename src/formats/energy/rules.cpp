#include "formats/energy/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "support/error.hpp"

namespace sosie::energy {
namespace {

std::set<std::size_t> ports_set_by(const Component& component) {
  std::set<std::size_t> ports;
  for (const Branch& branch : component.behaviour.branches) {
    for (const Stmt& update : branch.updates) {
      const BehaviourVariable target = variable_of(component, target_of(update));
      if (target.kind == BehaviourVariable::Kind::output) {
        ports.insert(target.position);
      }
    }
  }
  return ports;
}

void refuse_reads_of(const Architecture& architecture, const Component& writer, const Port& port) {
  for (const PortRef& target : port.targets) {
    if (const auto read = first_read(architecture.components[target.leaf].behaviour, target.port)) {
      throw InputError(*read,
                       fmt::format("this comes from `{}` of `{}`, which no branch of that sets",
                                   port.name, writer.name),
                       fmt::format("give [types.{}] `branches = [{{ set = {{ {} = \"...\" }} }}]`",
                                   writer.type, port.name));
    }
  }
}

}  // namespace

Trigger trigger_in(const toml::Node& node) {
  if (node.text() != "time" && node.text() != "event") {
    node.refuse("`time` or `event`");
  }
  return node.text() == "time" ? Trigger::time : Trigger::event;
}

void choose_triggering_ports(const toml::Node* listed, Component& component) {
  std::vector<std::size_t>& ports = component.triggering_ports;
  if (listed != nullptr) {
    ports.clear();
    for (const toml::Node& item : listed->items()) {
      const auto port = std::ranges::find(component.ports, item.text(), &Port::name);
      if (port == component.ports.end() || !port->is_read) {
        throw InputError(item.span,
                         fmt::format("`{}` has no input `{}`", component.name, item.text()));
      }
      ports.push_back(static_cast<std::size_t>(port - component.ports.begin()));
    }
  } else if (ports.empty()) {
    ports = input_ports_of(component.ports);
  }
  if (ports.empty()) {
    throw InputError(listed != nullptr ? listed->span : component.place,
                     fmt::format("`{}` is triggered by events, but by no input", component.name));
  }
  std::ranges::sort(ports);
  ports.erase(std::ranges::unique(ports).begin(), ports.end());
}

void require_time_to_run(const Component& component, const std::string& unit, const Span& blamed) {
  if (component.trigger == Trigger::time && component.execution > component.period) {
    throw InputError(
        blamed, fmt::format("the execution time of `{0}`, {1} {3}, is above its period, {2} {3}",
                            component.name, decimal_of(component.execution),
                            decimal_of(component.period), unit));
  }
}

void disconnect_unset_ports(Architecture& architecture) {
  std::set<PortRef> given_values;
  for (const Input& input : architecture.inputs) {
    given_values.insert(input.targets.begin(), input.targets.end());
  }
  for (const Component& writer : architecture.components) {
    for (const std::size_t port : ports_set_by(writer)) {
      given_values.insert(writer.ports[port].targets.begin(), writer.ports[port].targets.end());
    }
  }
  for (Component& writer : architecture.components) {
    const std::set<std::size_t> set = ports_set_by(writer);
    for (std::size_t port = 0; port < writer.ports.size(); ++port) {
      if (writer.ports[port].is_read && !set.contains(port)) {
        std::erase_if(writer.ports[port].targets,
                      [&](const PortRef& target) { return given_values.contains(target); });
      }
    }
  }
}

void require_values_for_reads(const Architecture& architecture) {
  for (const Component& writer : architecture.components) {
    const std::set<std::size_t> set = ports_set_by(writer);
    for (std::size_t port = 0; port < writer.ports.size(); ++port) {
      if (!set.contains(port)) {
        refuse_reads_of(architecture, writer, writer.ports[port]);
      }
    }
  }
}

void require_countable_ticks(const Architecture& architecture, const Span& bound) {
  Time longest = architecture.hold;
  for (const Component& component : architecture.components) {
    longest = std::max({longest, component.period, component.execution});
  }
  const Time tick = tick_of(architecture);
  if ((architecture.bound + longest) / tick >= std::numeric_limits<std::int32_t>::max()) {
    throw InputError(bound,
                     fmt::format("the times have no common step above {} {}, which is too fine for "
                                 "this bound",
                                 decimal_of(tick), architecture.time_unit),
                     "round the periods and execution times");
  }
}

}  // namespace sosie::energy
