#pragma once

#include "lts/system.hpp"

namespace sosie::lts {

/// A transition system that is stored explicitly, in 8 bytes for each transition.
class Graph final : public System {
 public:
  State initial() override { return start; }
  Transitions successors(State state) override { return from(state); }

  [[nodiscard]] Transitions from(State state) const {
    return {transitions_.data() + begins_[state], transitions_.data() + begins_[state + 1]};
  }
  [[nodiscard]] State size() const { return static_cast<State>(begins_.size() - 1); }
  [[nodiscard]] Transitions transitions() const { return transitions_; }

  void reserve(std::size_t states, std::size_t transitions);
  /// Adds a transition to the state under construction, which `close_state` finishes. Transitions
  /// may come in any order, and repeats are dropped.
  void add(Label label, State target) { transitions_.push_back({label, target}); }
  void close_state();
  /// Appends the states of another graph, and returns the new number of its initial state.
  State append(const Graph& other);

  State start = 0;

 private:
  friend class GraphBuilder;

  std::vector<std::uint32_t> begins_ = {0};
  std::vector<Transition> transitions_;
};

/// Builds a graph from transitions whose sources come in any order.
class GraphBuilder {
 public:
  void reserve(std::size_t transitions);
  void add(State source, Label label, State target) {
    sources_.push_back(source);
    transitions_.push_back({label, target});
  }
  /// States keep their numbers, unless most numbers are unused.
  Graph finish(State start);

 private:
  State close_gaps(State& start);

  std::vector<State> sources_;
  std::vector<Transition> transitions_;
};

/// Returns the reachable part of a system, with its states numbered from 0 in breadth-first order.
/// Throws `LimitReached`.
Graph explored(System& system, const Budget& budget);
/// Like `explored`, but without a budget.
Graph reachable_part(Graph graph);

/// Returns the distinct labels of the graph in ascending order.
std::vector<Label> labels_in(const Graph& graph);

/// The sources of the transitions into each state.
class Predecessors {
 public:
  enum class Of : std::uint8_t { all, internal_steps, visible_steps };

  explicit Predecessors(const Graph& graph, Of kind = Of::all);

  [[nodiscard]] std::span<const State> operator[](State state) const {
    return {sources_.data() + begins_[state], sources_.data() + begins_[state + 1]};
  }

 private:
  std::vector<std::uint32_t> begins_;
  std::vector<State> sources_;
};

}  // namespace sosie::lts
