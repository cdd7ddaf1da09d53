// The semantics of an action system: any action whose guard holds may be taken, as one atomic step.
// Each action is instantiated once for every combination of its parameters' values, and the
// successors of a state are found by trying the instances in turn.

#include <algorithm>
#include <unordered_map>

#include "subjects/machine/run/dynamics.hpp"

namespace sosie::machines {
namespace {

class ActionDynamics final : public Dynamics {
 public:
  ActionDynamics(const Machine& machine, Alphabet& alphabet, Coverage* coverage)
      : machine_(machine), coverage_(coverage), now_(machine, alphabet) {
    for (std::size_t at = 0; at < machine.rules.size(); ++at) {
      const GuardedAction& rule = machine.rules[at];
      Instance instance{at};
      if (rule.kind != GuardedAction::Kind::internal) {
        instance.name = rule.kind == GuardedAction::Kind::input ? alphabet.event(rule.name.text)
                                                                : alphabet.output(rule.name.text);
      }
      add_instances(instance);
    }
  }

  [[nodiscard]] const std::vector<Label>& inputs() const override { return inputs_; }

 private:
  /// A rule with a value for each parameter.
  struct Instance {
    std::size_t rule = 0;
    Label name = lts::internal;
    std::vector<Word> parameters = {};
  };

  void add_instances(Instance& instance) {
    const GuardedAction& rule = machine_.rules[instance.rule];
    if (instance.parameters.size() < rule.parameters.size()) {
      const Variable& parameter = rule.parameters[instance.parameters.size()];
      for (Word value = parameter.low; value <= parameter.high; ++value) {
        instance.parameters.push_back(value);
        add_instances(instance);
        instance.parameters.pop_back();
      }
    } else if (rule.kind == GuardedAction::Kind::input) {
      bind(instance);
      const Label label = now_.with_arguments(instance.name, rule.arguments);
      if (!by_input_.contains(label)) {
        inputs_.push_back(label);
      }
      by_input_[label].push_back(instance);
    } else {
      own_.push_back(instance);
    }
  }

  void bind(const Instance& instance) {
    std::ranges::copy(instance.parameters, now_.values.begin() + std::ssize(machine_.variables));
  }

  /// Adds a move for each instance whose guard holds. `label` is given only for inputs.
  void try_out(const std::vector<Instance>& instances, StateVector state_vector,
               std::optional<Label> label, Moves& moves) {
    now_.load(state_vector);
    for (const Instance& instance : instances) {
      const GuardedAction& rule = machine_.rules[instance.rule];
      bind(instance);
      if (!now_.holds(rule.guard)) {
        continue;
      }
      Label shown = label.value_or(lts::internal);
      if (rule.kind == GuardedAction::Kind::output) {
        shown = now_.with_arguments(instance.name, rule.arguments);
      }
      now_.perform(rule.effect);
      moves.add(shown, now_);
      now_.load(state_vector);
      if (coverage_ != nullptr) {
        coverage_->rules[instance.rule] = true;
      }
    }
  }

  void start(Moves& moves) override {
    now_.reset();
    moves.add(lts::internal, now_);
  }

  void act(StateVector state_vector, Moves& moves) override {
    moves.footprint = {Footprint::all, Footprint::no_event};
    try_out(own_, state_vector, std::nullopt, moves);
  }

  void react(StateVector state_vector, Label input, Moves& moves) override {
    if (const auto found = by_input_.find(input); found != by_input_.end()) {
      moves.footprint = {Footprint::all, Footprint::bit_of_event(found->second.front().name)};
      try_out(found->second, state_vector, input, moves);
    }
  }

  const Machine& machine_;
  Coverage* coverage_;
  MachineState now_;
  std::vector<Label> inputs_;
  std::unordered_map<Label, std::vector<Instance>> by_input_;
  std::vector<Instance> own_;
};

}  // namespace

std::unique_ptr<Dynamics> dynamics_of_actions(const Machine& machine, Alphabet& alphabet,
                                              Coverage* coverage) {
  return std::make_unique<ActionDynamics>(machine, alphabet, coverage);
}

}  // namespace sosie::machines
