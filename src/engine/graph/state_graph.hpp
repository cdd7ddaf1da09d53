#pragma once

#include "engine/graph/graph_store.hpp"
#include "engine/graph/step_recorder.hpp"

namespace sosie::engine {

/// The part of a chain that the runs of one thread have visited, and the position of the current
/// run in it. The walker calls it for each step.
class StateGraph {
 public:
  using Node = GraphStore::Node;

  /// The code must outlive it.
  StateGraph(GraphCode& code, std::size_t most_bytes);

  [[nodiscard]] GraphCode& code() const { return code_; }
  /// Gives it the cells of the walker that will call it next.
  void attach(Word* memory) { memory_ = memory; }

  /// These put the readings of the state that they reach into the walker's cells, and give its
  /// node. They give 0 if the run must be made without the graph.
  Node enter();
  Node follow(Node from);
  /// Puts the state's variables into the walker's cells.
  void show(Node node);

  /// It is asked now and then while steps are recorded. If it says no, the run is given up.
  std::function<bool()> may_go_on;
  /// How many steps were not in the graph when a run took them.
  [[nodiscard]] std::int64_t misses() const { return misses_; }
  /// Whether it has ever reached its size limit, and started again from nothing.
  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

 private:
  void set_stream(random::Stream stream);
  void use_draws(Word draws);
  Node arrive(Node node);
  void set_transition_cells(const Word* values);
  /// Makes the step from this node, which is not in the graph, and adds it.
  Node extend(Node from, random::Stream stream);
  /// Adds the choices of the recorded step but the last, and gives the node of that.
  Node add_choices(Node from);
  Node node_of(PackedState state);

  GraphCode& code_;
  Word* memory_ = nullptr;
  std::vector<Cell> state_cells_;
  std::vector<Cell> transition_cells_;
  GraphStore store_;
  Node initial_ = 0;

  /// The stream of choices, and the draw that it will give next.
  random::Stream stream_ = 0;
  std::uint64_t next_draw_ = 0;

  StepRecorder recorder_;
  /// The node and the position of the stream of which the recorder holds the step.
  std::pair<Node, random::Stream> recorded_;
  std::vector<std::uint64_t> packed_;
  std::vector<Word> effect_;
  std::int64_t misses_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace sosie::engine
