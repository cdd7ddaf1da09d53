#pragma once

#include "analyses/slicing/criterion.hpp"
#include "analyses/slicing/dependences.hpp"
#include "model/model.hpp"

namespace sosie::slicing {

/// The dependences of a network of timed automata for one criterion.
///
/// A process matters if it changes something that matters, sends to one that does, or can hold one
/// back by a priority or an invariant. Then all that
/// decides when and where it moves matters too: every edge takes part in its race. The others can
/// go, since a race among fewer leaves their order and their times as likely as they were.
class NetworkGraph {
 public:
  NetworkGraph(const Model& model, const Outline& outline, const SlicingCriterion& criterion);

  Dependences graph;
  /// For each variable, needed if its values must be kept.
  std::vector<Node> values;
  std::vector<Node> processes;
  /// For each function, all its statements.
  std::vector<std::vector<Node>> bodies;
  /// The statements and edges of which a tracer tells whether they are reached.
  std::vector<Node> traced;
  /// Needs every process.
  Node transitions;

 private:
  /// Where some code stands.
  struct Context {
    Node runner = Dependences::nothing;  ///< it runs if this is needed, and its text is kept
    Node control = Dependences::nothing;
    std::optional<std::size_t> function = {};
  };

  /// Each is needed by one end of a channel, and needs edges at the other.
  struct Channel {
    Node senders = Dependences::nothing;
    Node partners = Dependences::nothing;  ///< the receivers that have a say in when it is sent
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
  /// For each function: needed by a call that stays; and needed if all calls must.
  std::vector<Node> uses_;
  std::vector<Node> callers_;
  std::map<VariableId, Channel> channels_;
  /// The functions that run while the model is read, where no tracer sees them.
  std::set<std::size_t> folded_;
};

}  // namespace sosie::slicing
