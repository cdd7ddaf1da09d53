#pragma once

#include "engine/lower/lower.hpp"
#include "engine/lower/rewards.hpp"

namespace sosie::engine {

/// The goals of a chain, parted into what they read of each state and transition, and what they
/// conclude from that. The first part can be stored with the states.
struct Readings {
  /// A condition or the rewards of a state, and the variable that stands for it.
  struct OfState {
    VariableId variable = 0;
    const Expr* condition = nullptr;
    const std::vector<RewardItem>* rewards = nullptr;
  };
  /// The variables for what a transition earns before it changes the state, and after that.
  struct OfTransition {
    VariableId on_leaving = 0;
    VariableId on_arriving = 0;
    const std::vector<RewardItem>* rewards = nullptr;
  };

  /// A chain without commands. It has the variables of the original, and then those below.
  Model model;
  /// Its goals read nothing but the variables below. All transitions have the empty action.
  Observation observation;
  VariableId total = 0;  ///< the total weight of a state's transitions
  VariableId is_self_loop = 0;
  std::vector<OfState> of_states = {};
  std::vector<OfTransition> of_transitions = {};

  /// These list the variables in the order in which a `ReadingWriter` stores their values.
  [[nodiscard]] std::vector<VariableId> state_variables() const;
  [[nodiscard]] std::vector<VariableId> transition_variables() const;
};

/// The result is empty if a goal reads more than a state, such as the step or an earlier value. It
/// points into the observation.
std::optional<Readings> readings_of(const Model& chain, const Observation& observation);

/// Writes the code that computes the readings in the original chain, and stores them in two lists.
class ReadingWriter final : public TransitionListener {
 public:
  ReadingWriter(CodeGenerator& codegen, const Readings& readings);

  [[nodiscard]] Cell state_values() const { return state_values_.offset; }
  [[nodiscard]] Cell transition_values() const { return transition_values_.offset; }

  void read_state(const Value& total);
  void on_transition(const std::string& action) override;
  void on_arrival(const std::string& mark) override;
  void note_self_loop(const Value& is_self_loop);

 private:
  void store_rewards(const std::string& action, Cell first);

  CodeGenerator& codegen_;
  Builder& code_;
  const Readings& readings_;
  RewardWriter rewards_;
  Address state_values_;
  Address transition_values_;
};

}  // namespace sosie::engine
