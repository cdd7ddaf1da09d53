#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// The values of one component's variables, indexed by `VariableId`.
template <typename Value>
using Memory = std::vector<Value>;

/// Carries values between components: numbers in the simulator, and formulas in the solver.
template <typename Value>
class Dataflow {
 public:
  /// `constant` turns a number into a `Value`.
  template <typename Constant>
  Dataflow(const Architecture& architecture, const Constant& constant)
      : architecture_(architecture) {
    for (const Component& component : architecture.components) {
      const Value zero = constant(0);
      buffers_.emplace_back(component.ports.size(), zero);
      Memory<Value>& memory = memories_.emplace_back();
      memory.reserve(2 * component.ports.size() + component.behaviour.states.size());
      memory.resize(2 * component.ports.size(), zero);
      for (const State& state : component.behaviour.states) {
        memory.push_back(constant(state.initial));
      }
    }
    for (const Input& input : architecture.inputs) {
      lowest_inputs_.push_back(constant(input.low));
    }
  }

  /// A mutant may have more inputs than there are `values`. Each of those has a single value.
  void write_inputs(std::span<const Value> values) {
    for (std::size_t input = 0; input < lowest_inputs_.size(); ++input) {
      write(architecture_.inputs[input].targets,
            input < values.size() ? values[input] : lowest_inputs_[input]);
    }
  }

  void read_ports(std::size_t component) {
    std::ranges::copy(buffers_[component], memories_[component].begin());
  }

  void write_outputs(std::size_t component) {
    const Component& writer = architecture_.components[component];
    for (std::size_t port = 0; port < writer.ports.size(); ++port) {
      const VariableId output = id_of(writer, {BehaviourVariable::Kind::output, port});
      write(writer.ports[port].targets, memories_[component][output]);
    }
  }

  Memory<Value>& memory_of(std::size_t component) { return memories_[component]; }

 private:
  void write(const std::vector<PortRef>& targets, Value value) {
    for (const auto& [component, port] : targets) {
      buffers_[component][port] = value;
    }
  }

  const Architecture& architecture_;
  std::vector<std::vector<Value>> buffers_;
  std::vector<Memory<Value>> memories_;
  std::vector<Value> lowest_inputs_;
};

}  // namespace sosie::energy
