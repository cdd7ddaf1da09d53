#pragma once

#include <memory>
#include <set>

#include "subjects/machine/run/machine_state.hpp"

namespace sosie::machines {

/// What a step depends on, or what a fault concerns: states and events, each folded into 64 bits. A
/// mutant takes a step as its original does unless the two meet.
struct Footprint {
  static constexpr std::uint64_t all = ~std::uint64_t{0};
  /// Stands for what a machine does of its own accord.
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
  /// The first of the outputs that are to come.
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

/// The state vector before a machine that can start in several ways has done so.
constexpr StateVector unstarted = {};

/// Whether outputs are to come, before which it takes no input.
inline bool is_busy(StateVector state_vector) {
  return !state_vector.empty() && state_vector[0] > 0;
}

/// What a machine has done in all steps so far.
struct Coverage {
  std::vector<bool> states;
  std::set<const Transition*> transitions;
  std::vector<bool> rules;
};

/// The meaning of a machine, for one thread. Each function that gets `Moves` fills them anew, and
/// throws `InputError` on a fault of the model.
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
  /// Outputs, internal steps and the passing of time.
  void own_moves(StateVector state_vector, Moves& moves);
  /// None if it does not react to the input, or is busy.
  void take(StateVector state_vector, Label input, Moves& moves);
  /// Whether such an input already waits in a state that defers it.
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
