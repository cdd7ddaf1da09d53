#pragma once

#include <memory>
#include <set>

#include "subjects/machine/run/machine_state.hpp"

namespace sosie::machines {

/// The states and events that a step depends on, or that a mutation affects, each hashed into 64
/// bits. A mutant takes a step just as its original does, unless the two footprints share both a
/// state and an event.
struct Footprint {
  static constexpr std::uint64_t all = ~std::uint64_t{0};
  /// The bit for what a machine does without an input.
  static constexpr std::uint64_t no_event = std::uint64_t{1} << 63U;

  std::uint64_t states = 0;
  std::uint64_t events = 0;

  static constexpr std::uint64_t bit_of_state(VertexId state) {
    return std::uint64_t{1} << (state % 64);
  }
  static constexpr std::uint64_t bit_of_event(Label event) {
    return std::uint64_t{1} << (event % 63);
  }

  [[nodiscard]] bool meets(const Footprint& other) const {
    return (states & other.states) != 0 && (events & other.events) != 0;
  }
};

/// The steps from one state, each with the state vector that it leads to.
class Moves {
 public:
  void clear() {
    labels_.clear();
    cells_.clear();
    ends_.assign(1, 0);
    footprint = {};
  }
  void add(Label label, const MachineState& next) {
    next.append_to(cells_);
    close(label);
  }
  /// Adds the move that gives the first pending output of a busy state.
  void add_next_output(StateVector busy) {
    cells_.push_back(busy[0] - 1);
    cells_.insert(cells_.end(), busy.begin() + 2, busy.end());
    close(busy[1]);
  }

  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  [[nodiscard]] Label label(std::size_t move) const { return labels_[move]; }
  [[nodiscard]] StateVector target(std::size_t move) const {
    return {cells_.data() + ends_[move], cells_.data() + ends_[move + 1]};
  }

  Footprint footprint;

 private:
  void close(Label label) {
    labels_.push_back(label);
    ends_.push_back(cells_.size());
  }

  std::vector<Label> labels_;
  std::vector<Cell> cells_;
  std::vector<std::size_t> ends_ = {0};
};

/// The state before the start of a machine. It is part of the transition system only if the machine
/// can start in several ways.
constexpr StateVector unstarted = {};

/// Whether the state has pending outputs. A machine takes no input until it has given them.
inline bool is_busy(StateVector state_vector) {
  return !state_vector.empty() && state_vector[0] > 0;
}

/// The states, transitions and actions that the steps so far have covered.
struct Coverage {
  std::vector<bool> states;
  std::set<const Transition*> transitions;
  std::vector<bool> rules;
};

/// The successor function of a machine, for use by one thread. Each function that takes `Moves`
/// overwrites them, and throws `InputError` on a fault of the model.
class Dynamics {
 public:
  /// It keeps `coverage` up to date, if there is one.
  static std::unique_ptr<Dynamics> of(const Machine& machine, Alphabet& alphabet,
                                      Coverage* coverage = nullptr);

  Dynamics() = default;
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;
  virtual ~Dynamics() = default;

  [[nodiscard]] virtual const std::vector<Label>& inputs() const = 0;
  /// Computes the moves that need no input: outputs, internal steps and the passing of time.
  void own_moves(StateVector state_vector, Moves& moves);
  /// Computes the moves for an input. There are none if the machine does not react to it, or is
  /// busy.
  void take(StateVector state_vector, Label input, Moves& moves);
  /// Whether this input is already in the queue of deferred events.
  [[nodiscard]] virtual bool has_deferred(StateVector /*state_vector*/, Label /*input*/) {
    return false;
  }

 private:
  virtual void start(Moves& moves) = 0;
  virtual void act(StateVector state_vector, Moves& moves) = 0;
  virtual void react(StateVector state_vector, Label input, Moves& moves) = 0;
};

std::unique_ptr<Dynamics> dynamics_of_actions(const Machine& machine, Alphabet& alphabet,
                                              Coverage* coverage);
std::unique_ptr<Dynamics> dynamics_of_states(const Machine& machine, Alphabet& alphabet,
                                             Coverage* coverage);

}  // namespace sosie::machines
