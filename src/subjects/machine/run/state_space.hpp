#pragma once

#include "lts/graph.hpp"
#include "lts/sequence_table.hpp"
#include "subjects/machine/run/dynamics.hpp"
#include "support/diagnostic.hpp"

namespace sosie::machines {

/// State vectors of large machines are long, so a budget of states also limits their cells.
inline constexpr std::int64_t cells_for_each_state = 25;

struct Exploration {
  lts::Budget budget = {};
  /// Whether a machine at rest accepts every input, and ignores those that it has no reaction to.
  bool swallows = false;
  /// Whether a mutation campaign uses the criterion of Aichernig et al., which compares a mutant
  /// only on the traces of the model's transition system.
  bool is_partial = false;
  /// Whether a campaign may go on with the states within the budget, if the machine has more.
  bool may_be_cut_off = false;
};

/// The transition system of a machine, as far as the budget allows, with the footprint of each
/// step.
class StateSpace {
 public:
  /// Throws `InputError` on a fault of the model, with the trace that leads to it, and
  /// `lts::LimitReached` if memory runs out before the budget does.
  StateSpace(const Machine& machine, Alphabet& alphabet, const Exploration& options);

  [[nodiscard]] const Machine& machine() const { return machine_; }
  /// The states are numbered in breadth-first order. Those from `explored()` on have no
  /// transitions.
  [[nodiscard]] const lts::Graph& graph() const { return graph_; }
  [[nodiscard]] lts::State explored() const { return explored_; }
  [[nodiscard]] bool is_whole() const { return explored_ == graph_.size(); }
  [[nodiscard]] const lts::SequenceTable<Cell>& state_vectors() const { return state_vectors_; }

  /// Returns the joint footprint of an explored state's steps that are not inputs.
  [[nodiscard]] const Footprint& own_footprint(lts::State state) const {
    return footprints_[own_footprints_[state]];
  }
  /// Returns the footprint of a step, which must be a reference into `graph()`.
  [[nodiscard]] const Footprint& footprint(const lts::Transition& step) const {
    return footprints_[step_footprints_[static_cast<std::size_t>(&step -
                                                                 graph_.transitions().data())]];
  }
  [[nodiscard]] bool is_input(Label label) const {
    return label < is_input_.size() && is_input_[label];
  }

  /// A warning for each part of the machine that nothing reaches.
  [[nodiscard]] std::vector<Diagnostic> unreached() const;

 private:
  struct Step {
    lts::Transition transition;
    std::uint32_t footprint_number = 0;

    auto operator<=>(const Step&) const = default;
  };

  void explore(lts::State state, Dynamics& dynamics, bool swallows);
  std::uint32_t note_moves();
  [[nodiscard]] Trace trace_to(lts::State state) const;

  const Machine& machine_;
  Coverage coverage_;
  lts::Graph graph_;
  lts::State explored_ = 0;
  lts::SequenceTable<Cell> state_vectors_;
  std::vector<bool> is_input_;
  /// Numbers the distinct footprints. Many steps share one, so each stores only its number.
  lts::SequenceTable<std::uint64_t> footprint_numbers_;
  std::vector<Footprint> footprints_;
  std::vector<std::uint32_t> own_footprints_;
  std::vector<std::uint32_t> step_footprints_;

  Moves moves_;
  std::vector<Cell> current_;
  std::vector<Step> steps_;
  Label current_input_ = lts::internal;
};

/// Returns the error for a machine whose states do not fit into memory.
lts::LimitReached too_large_for_memory(const Machine& machine);

/// The whole transition system. Throws `lts::LimitReached` if the budget is too small.
const lts::Graph& whole_graph(const StateSpace& state_space, const lts::Budget& budget);

}  // namespace sosie::machines
