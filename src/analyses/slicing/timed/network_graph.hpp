#pragma once

#include "analyses/slicing/criterion.hpp"
#include "analyses/slicing/dependences.hpp"
#include "model/model.hpp"

namespace sosie::slicing {

/// The dependences of a network of timed automata for one criterion.
///
/// A process matters if it changes something that matters, sends to a process that does, or can
/// block one by a priority or an invariant. Then all that decides when and where it moves matters
/// too, since every edge takes part in its race. The other processes can go, since removing them
/// from the race does not change the distribution of the remaining processes' moves and times.
class NetworkGraph {
 public:
  NetworkGraph(const Model& model, const Outline& outline, const SlicingCriterion& criterion);

  Dependences graph;
  /// For each variable, the node that is needed if its values must be preserved.
  std::vector<Node> values;
  std::vector<Node> processes;
  /// For each function, all its statements.
  std::vector<std::vector<Node>> bodies;
  /// The statements and edges for which the tracer reports whether they are reached.
  std::vector<Node> traced;
  /// A node that needs every process.
  Node transitions;

 private:
  /// The function and the control dependence under which code is added.
  struct Context {
    Node runner = Dependences::nothing;  ///< kept code runs if this node is needed
    Node control = Dependences::nothing;
    std::optional<std::size_t> function = {};
  };

  /// The two ends of a channel. A receiving edge needs `senders`, and a sending edge needs
  /// `partners`.
  struct Channel {
    Node senders = Dependences::nothing;
    Node partners = Dependences::nothing;  ///< the receivers that affect when a send is possible
  };

  Node add_statement(const Span& span, const Context& context);
  void add_write(const Expr& place, Node writer, const Context& context);
  void add_call(const Expr& call, std::size_t function, Node caller, const Context& context);
  void add_uses(const Expr& expression, Node user, const Context& context);
  void add_block(const Block& block, const Context& context);
  void add_synchronisation(const Synchronisation& synchronisation, Node edge, bool is_committed);
  void add_edge(const Edge& edge, const Location& location, Node process);
  void add_automaton(const Automaton& automaton);
  void add_invariants_of_others();

  const Model& model_;
  const SlicingCriterion& criterion_;
  bool has_priorities_;
  /// For each function, `uses_` has a node that every kept call needs, and `callers_` one that
  /// needs all calls.
  std::vector<Node> uses_;
  std::vector<Node> callers_;
  std::map<VariableId, Channel> channels_;
  /// The functions that run while the model is read, where no tracer sees them.
  std::set<std::size_t> folded_;
};

}  // namespace sosie::slicing
