#pragma once

#include <set>

#include "engine/lower/chain/alternatives.hpp"
#include "engine/lower/chain/arrivals.hpp"
#include "engine/lower/chain/enabled_list.hpp"
#include "engine/lower/chain/guard_tree.hpp"
#include "engine/lower/chain/step_cost.hpp"
#include "engine/lower/observer.hpp"

namespace sosie::engine {

/// Writes one step of a Markov chain: the weights of what is enabled, the choice, and the update.
///
/// An action's weight is the product, over the modules that take part, of the summed weights of
/// their enabled commands; each module then picks its own command. That gives every combination of
/// commands its due weight without listing the combinations.
class Transitions {
 public:
  /// What is known of the state that a transition leads to.
  struct SuccessorInfo {
    Box ranges;  ///< empty unless the code generator knows ranges
    bool may_stay = true;

    void join(const SuccessorInfo& other);
  };
  using Continuation = std::function<void(const SuccessorInfo&)>;

  Transitions(CodeGenerator& codegen, const std::vector<Property>& goals, Cell first_variable,
              const Address& stream);

  /// Computes the weights in the current state and returns their total. In continuous time that is
  /// the exit rate. In discrete time a command without a rate weighs 1.
  Value weigh();
  /// Like `weigh`, but it skips no guard, as `list` needs.
  Value weigh_all();
  /// Takes one transition. The total must be positive. `continuation` is written at each of its
  /// ends.
  void take(
      TransitionListener& listener, const Continuation& continuation = [](const SuccessorInfo&) {});
  /// Like `take`, but a `StepRecorder` makes the choices.
  void record(TransitionListener& listener);
  /// It is written in place of `take`, and shows a `ChainGenerator` every transition in turn.
  void list(Observer& observer);
  /// After `take`, in discrete time, this tells whether the transition was the only one and changed
  /// nothing.
  Value is_self_loop();

 private:
  /// Who makes the choices.
  enum class Chooser : std::uint8_t { stream, generator, recorder };

  /// A rate that has not been proved valid.
  struct UncheckedRate {
    Value rate;
    Span span;
  };

  void require(const std::vector<Requirement>& requirements);
  [[nodiscard]] bool has_probabilities(const Command& command) const;
  Value command_weight(const Command& command, const Value& enabled,
                       std::vector<UncheckedRate>& unchecked_rates);
  Weights party_weights(const Party& party);
  Value count_of(const Alternative& alternative);
  Value rate_of(const Alternative& alternative);
  Value weight_of(const Alternative& alternative);
  void weigh_enabled(const GuardTree& tree, EnabledList& enabled);
  Value checked_total();
  void pick(const Weights& weights, const std::function<void(std::size_t)>& body);
  void draw_pick(const Weights& weights, const std::function<void(std::size_t)>& body);
  /// These run `body` for the option that the `ChainGenerator` or the `StepRecorder` chooses.
  void enumerate(const Weights& weights, const std::function<void(std::size_t)>& body);
  void record_pick(const Weights& weights, const std::function<void(std::size_t)>& body);
  void list_alternative(std::size_t number, Observer& observer);
  Value as_real_weight(const Value& weight);
  void note_whether_only(const Weights& weights, std::size_t chosen);
  void take_alternative(const Alternative& alternative, const Continuation& continuation);
  void take_party(const Party& party, const Emit& then);
  void take_command(const Command& command, const Emit& then);
  Weights branch_weights(const Command& command);
  void update(const Branch& branch);
  void narrow_successor(VariableId variable, const Range& value);
  void defer_shared_writes(const Alternative& alternative);
  Value old_value(VariableId variable);
  [[nodiscard]] Address address_of(VariableId variable) const;

  CodeGenerator& codegen_;
  Builder& code_;
  const Model& model_;
  Cell first_variable_;
  Address stream_;
  std::vector<Alternative> alternatives_;
  Arrivals arrivals_;
  /// Without rates, the weights count the enabled transitions.
  bool has_rates_;
  /// Whether weights are reals. Counts are too, if ints could not hold them.
  bool weighs_reals_;
  Chooser chooser_ = Chooser::stream;
  Weights weights_;
  /// If there is one, `weights_` has only the total.
  std::optional<EnabledList> enabled_;
  TransitionListener* listener_ = nullptr;
  /// New values held back while later modules of the action still read the old ones.
  std::map<VariableId, Local> deferred_;
  std::optional<Local> is_self_loop_;
  SuccessorInfo successor_;
};

}  // namespace sosie::engine
