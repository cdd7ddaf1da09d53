#pragma once

#include <set>

#include "engine/lower/observer.hpp"

namespace sosie::engine {

/// Writes one step of a Markov chain: the weights of what is enabled, the choice, and the update.
///
/// An action's weight is the product, over the modules that take part, of the summed weights of
/// their enabled commands; each module then picks its own command. That gives every combination of
/// commands its due weight without listing the combinations.
class Transitions {
 public:
  Transitions(Coder& coder, Cell first_variable, const Address& stream);

  /// Computes the weights in the current state and returns their total: the number of enabled
  /// transitions in discrete time, the exit rate in continuous time.
  Value weigh();
  /// Takes one transition, if the total is positive. In discrete time, returns whether it was the
  /// only one and changed nothing.
  Value take(Observer& observer);

 private:
  /// The commands of one module for one action.
  using Party = std::vector<const Command*>;

  struct Alternative {
    std::string action;
    std::vector<Party> parties;
  };

  /// A rate that has not been proved valid.
  struct Doubt {
    Value rate;
    Span span;
  };

  void list_alternatives();
  Value command_weight(const Command& command, const Value& enabled, std::vector<Doubt>& doubts);
  Weights party_weights(const Party& party);
  Value count_of(const Alternative& alternative);
  Value rate_of(const Alternative& alternative);
  void take_alternative(const Alternative& alternative);
  void take_command(const Command& command);
  Weights branch_weights(const Command& command);
  void update(const Branch& branch);
  void defer_shared_writes(const Alternative& alternative);
  Value old_value(VariableId variable);
  [[nodiscard]] Address address_of(VariableId variable) const;

  Coder& coder_;
  Builder& code_;
  const Model& model_;
  Cell first_variable_;
  Address stream_;
  std::vector<Alternative> alternatives_;
  /// Whether weights are reals. Counts are too, if ints could not hold them.
  bool weighs_reals_;
  Weights weights_;
  Observer* observer_ = nullptr;  ///< of the transition that is being written
  /// New values held back while later modules of the action still read the old ones.
  std::map<VariableId, Local> deferred_;
  std::optional<Local> is_self_loop_;
};

}  // namespace sosie::engine
