#pragma once

#include <span>

#include "subjects/energy/architecture.hpp"

namespace sosie::energy {

/// The variables of one component's behaviour.
template <typename Value>
struct Memory {
  std::vector<Value> inputs;  ///< as read at its last start
  std::vector<Value> outputs;
  std::vector<Value> states;

  Value& operator[](const Term& variable) {
    const auto position = static_cast<std::size_t>(variable.number);
    if (variable.kind == Term::Kind::state) {
      return states[position];
    }
    return variable.kind == Term::Kind::input ? inputs[position] : outputs[position];
  }
};

/// Carries values between components: numbers in the simulator, and formulas in the solver.
template <typename Value>
class Dataflow {
 public:
  /// `constant` makes a value of a number.
  template <typename Constant>
  Dataflow(const Architecture& architecture, const Constant& constant)
      : architecture_(architecture) {
    for (const Component& component : architecture.components) {
      const std::vector<Value> zeros(component.ports.size(), constant(0));
      buffers_.push_back(zeros);
      memories_.push_back({zeros, zeros, {}});
      for (const State& state : component.behaviour.states) {
        memories_.back().states.push_back(constant(state.initial));
      }
    }
    for (const Input& input : architecture.inputs) {
      lowest_inputs_.push_back(constant(input.low));
    }
  }

  /// Inputs beyond these values have only one.
  void write_inputs(std::span<const Value> values) {
    for (std::size_t input = 0; input < lowest_inputs_.size(); ++input) {
      write(architecture_.inputs[input].targets,
            input < values.size() ? values[input] : lowest_inputs_[input]);
    }
  }

  void read_ports(std::size_t component) { memories_[component].inputs = buffers_[component]; }

  void write_outputs(std::size_t component) {
    const std::vector<Port>& ports = architecture_.components[component].ports;
    for (std::size_t port = 0; port < ports.size(); ++port) {
      write(ports[port].targets, memories_[component].outputs[port]);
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
