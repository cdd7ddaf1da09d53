// The run-to-completion semantics of a state machine as a transition system. After an input or a
// delay, the machine runs until it is at rest, and then gives its outputs one by one. Time advances
// to the next deadline, or by one tick if that is less. A nondeterministic step is replayed for
// each combination of its choices; those that loop for ever are dropped, unless all do.

#include <fmt/core.h>

#include <algorithm>

#include "subjects/machine/run/stepper.hpp"

namespace sosie::machines {
namespace {

constexpr std::size_t most_outcomes = 10'000;

class StateDynamics final : public Dynamics {
 public:
  StateDynamics(const Machine& machine, Alphabet& alphabet, Coverage* coverage)
      : machine_(machine), alphabet_(alphabet), stepper_(machine, alphabet, coverage) {}

  [[nodiscard]] const std::vector<Label>& inputs() const override { return machine_.inputs; }

  bool has_deferred(StateVector state_vector, Label input) override {
    if (machine_.notation != Machine::Notation::uml) {
      return false;
    }
    stepper_.machine_state().load(state_vector);
    return std::ranges::count(stepper_.machine_state().deferred, input) > 0;
  }

 private:
  /// Adds a move for each combination of choices. `step` returns the move's label, or nothing if
  /// the machine does not react.
  template <typename Step>
  void for_each_outcome(Moves& moves, const Step& step) {
    stepper_.choices.reset();
    for (std::size_t runs = 1;; ++runs) {
      std::exception_ptr livelock;
      try {
        if (const std::optional<Label> label = step()) {
          moves.add(*label, stepper_.machine_state());
        }
      } catch (const LivelockError&) {
        livelock = std::current_exception();
      }
      moves.footprint.states |= stepper_.footprint().states;
      moves.footprint.events |= stepper_.footprint().events;
      if (!stepper_.choices.advance()) {
        if (livelock && moves.size() == 0) {
          std::rethrow_exception(livelock);
        }
        return;
      }
      if (runs == most_outcomes) {
        throw Unbounded(
            machine_.vertices[root_vertex].span,
            fmt::format("one step of this machine can go more than {} ways", most_outcomes));
      }
    }
  }

  void start(Moves& moves) override {
    for_each_outcome(moves, [&] {
      stepper_.start();
      return lts::internal;
    });
  }

  void act(StateVector state_vector, Moves& moves) override {
    stepper_.machine_state().load(state_vector);
    if (stepper_.machine_state().timers.empty()) {
      return;
    }
    const Milliseconds time = std::min(stepper_.machine_state().timers.front().left, machine_.tick);
    Label& label = delays_[time];
    label = label == lts::internal ? alphabet_.delay(time) : label;
    for_each_outcome(moves, [&] {
      stepper_.load(state_vector);
      stepper_.wait(time);
      return label;
    });
  }

  void react(StateVector state_vector, Label input, Moves& moves) override {
    for_each_outcome(moves, [&] {
      stepper_.load(state_vector);
      return stepper_.take(input) ? std::optional(input) : std::nullopt;
    });
  }

  const Machine& machine_;
  Alphabet& alphabet_;
  Stepper stepper_;
  std::unordered_map<Milliseconds, Label> delays_;
};

}  // namespace

std::unique_ptr<Dynamics> dynamics_of_states(const Machine& machine, Alphabet& alphabet,
                                             Coverage* coverage) {
  return std::make_unique<StateDynamics>(machine, alphabet, coverage);
}

}  // namespace sosie::machines
