#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/eastadl/structure.hpp"
#include "formats/energy/behaviour.hpp"
#include "formats/energy/threshold.hpp"
#include "formats/energy/units.hpp"

/// An EAST-ADL system together with its side file, which is everything that its energy depends on.
namespace sosie::energy {

using eastadl::Port;
using eastadl::PortRef;
using eastadl::Trigger;

/// An elementary function of the system. It starts periodically, or on events at its ports.
struct Component {
  std::string name;
  std::string type;
  std::vector<Port> ports;
  Trigger trigger = Trigger::time;
  /// With an event trigger, it starts when each of these ports has been written since its last
  /// start.
  std::vector<std::size_t> triggering_ports = {};
  Time period = 0;
  Time execution = 0;
  double power = 0;  ///< energy in one unit of time, while it runs
  Behaviour behaviour = {};
  bool is_removed = false;  ///< a removed component never starts
  Span place = {};          ///< where the EAXML file declares it
};

/// A variable of a component's behaviour. Each port has two: the value that the component read from
/// it at its last start, and the value that the component writes to it.
struct BehaviourVariable {
  enum class Kind : std::uint8_t { input, output, state };

  Kind kind = Kind::input;
  /// Its position among the component's ports, or among its states.
  std::size_t position = 0;
};

/// The variables of a component are numbered from 0: the inputs, the outputs, and then the states.
/// So the id of an input is the position of its port.
inline VariableId id_of(const Component& component, BehaviourVariable variable) {
  return static_cast<std::size_t>(variable.kind) * component.ports.size() + variable.position;
}

/// The inverse of `id_of`.
BehaviourVariable variable_of(const Component& component, VariableId id);

/// An input of the whole system, which takes whole numbers from `low` to `high`.
struct Input {
  std::string name;
  std::vector<PortRef> targets;
  std::int64_t low = 0;
  std::int64_t high = 0;
};

/// What the side file says about tests. Only the commands that work with tests need it.
struct Testing {
  std::vector<Time> samples = {};
  std::optional<SignalThreshold> threshold = {};
  std::string energy_unit = {};
};

struct Architecture {
  std::string name;
  std::string time_unit = {};
  Time bound = 0;
  Time hold = 0;  ///< how long an input keeps its value; it may be 0 if there are none
  std::vector<Component> components = {};
  std::vector<Input> inputs = {};
  /// The inputs that no branch reads and no trigger waits for. They cannot change the energy.
  std::vector<Input> idle_inputs = {};
  Testing testing = {};
};

/// The positions of the `IN` and `INOUT` ports.
std::vector<std::size_t> input_ports_of(const std::vector<Port>& ports);

/// For each component that waits for an event which never comes, a port that it waits on.
std::vector<PortRef> starved_ports(const Architecture& architecture);

/// The greatest common divisor of the periods, the execution times and the hold time. Every start
/// and end of a run is at a multiple of it.
Time tick_of(const Architecture& architecture);

}  // namespace sosie::energy
