#pragma once

#include <map>

#include "analyses/slicing/chain/demands.hpp"
#include "analyses/slicing/chain/neutral.hpp"
#include "analyses/slicing/dependences.hpp"

namespace sosie::slicing {

/// The dependences of a Markov chain for one criterion.
///
/// A transition matters if it changes a variable that matters, or earns a reward. Then so do its
/// guards and weights, in all the modules that synchronise on it. The others leave the variables
/// that matter as they are. In a CTMC they can go, since the rates of the rest are their own. In a
/// DTMC each takes a step, and a share of every step's probability: without them the rest are taken
/// sooner, but in the same proportions. So they go unless the criterion counts steps.
class ChainGraph {
 public:
  /// A module's commands for one action.
  struct Party {
    const Module* module = nullptr;
    Node node = Dependences::nothing;
    std::vector<const Command*> commands = {};
    std::vector<Node> command_nodes = {};
    bool is_neutral = false;
  };

  /// The commands without an action are those of the action "".
  struct Action {
    Node node = Dependences::nothing;
    std::vector<Party> parties = {};
  };

  ChainGraph(const Model& model, const Outline& outline, const SlicingCriterion& criterion);

  Dependences graph;
  Demands demands;
  NeutralityTest neutrality;
  /// For each variable, the node that is needed if its values must be preserved.
  std::vector<Node> values;
  std::map<std::string, Action> actions;
  /// A node that needs every transition.
  Node transitions;

 private:
  void add_variables();
  void add_actions();
  void join_parties(const std::string& name, Action& action);
  void join_neutral_parties(const Action& action);
  Node add_command(const Command& command, const Module& module);
  void add_reads(Node reader, const Expr& expression);
  void add_goal(const Property& goal);
  void add_if_asked(Node statement, PartId part);

  const Model& model_;
  const SlicingCriterion& criterion_;
  /// For each variable, the node that is needed if it must stay declared.
  std::vector<Node> declarations_;
};

}  // namespace sosie::slicing
