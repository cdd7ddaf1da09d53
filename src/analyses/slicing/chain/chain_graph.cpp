// Builds the dependence graph of a Markov chain's guarded commands. It is flow-insensitive: a
// variable needs every assignment to it, and an assignment needs what it reads and its command's
// guard and weights. A synchronised command also needs the other modules of its action, except the
// neutral ones (see neutral.hpp). The comment on `ChainGraph` says why the rest can go.

#include "analyses/slicing/chain/chain_graph.hpp"

#include <algorithm>

namespace sosie::slicing {

ChainGraph::ChainGraph(const Model& model, const Outline& outline,
                       const SlicingCriterion& criterion)
    : graph(outline),
      demands(demands_of(model, criterion)),
      neutrality(model),
      transitions(graph.add()),
      model_(model),
      criterion_(criterion) {
  add_variables();
  add_actions();
  for (const Expr& value : criterion.values) {
    add_reads(Dependences::criterion, value);
  }
  for (const Property& goal : criterion.goals) {
    add_goal(goal);
  }
  if (demands.counts_steps || demands.sees_deadlocks) {
    graph.need(Dependences::criterion, transitions,
               demands.sees_deadlocks ? Reason::deadlock : Reason::steps);
  }
}

void ChainGraph::add_variables() {
  for (const Variable& variable : model_.variables) {
    const Node declared = declarations_.emplace_back(graph.add());
    graph.need(declared, graph.of_text(variable.span), Reason::names);
    graph.need(values.emplace_back(graph.add()), declared);
  }
  for (const Module& module : model_.chain().modules) {
    for (const VariableId id : module.variables) {
      graph.need(declarations_[id], graph.of_text(module.span), Reason::names);
    }
  }
}

void ChainGraph::add_reads(Node reader, const Expr& expression) {
  for_each_node(expression, [&](const Expr& node) {
    if (const auto* read = node.as<expr::Read>()) {
      graph.need(reader, values[read->variable]);
    }
  });
}

void ChainGraph::add_if_asked(Node statement, PartId part) {
  if (criterion_.statements.contains(part)) {
    graph.need(Dependences::criterion, statement, Reason::asked);
  }
}

Node ChainGraph::add_command(const Command& command, const Module& module) {
  const Outline& outline = graph.outline();
  const PartId part = outline.part_at(command.span);
  const Node node = graph.add_statement(part, graph.of_text(module.span));
  graph.need(node, graph.of_text(module.span), Reason::encloses);
  add_reads(node, command.guard);
  add_if_asked(node, part);

  // A probability matters only with an assignment; a rate also says when the command is taken.
  const Node weights =
      command.weights ? graph.add_statement(outline.part_at(*command.weights), node) : node;
  graph.need(weights, node, Reason::control);
  if (!model_.is_discrete()) {
    graph.need(node, weights, Reason::blocks);
  }
  for (const Branch& branch : command.branches) {
    add_reads(weights, branch.weight);
    for (const auto& [variable, value, span] : branch.assignments) {
      const Node assignment = graph.add_statement(outline.part_at(span), node);
      graph.need(assignment, weights, Reason::control);
      graph.need(assignment, declarations_[variable]);
      add_reads(assignment, value);
      graph.need(values[variable], assignment, Reason::assigns,
                 static_cast<std::uint32_t>(variable));
      add_if_asked(assignment, outline.part_at(span));
      add_if_asked(assignment, part);
    }
  }
  return node;
}

void ChainGraph::add_actions() {
  for (const Module& module : model_.chain().modules) {
    for (const Command& command : module.commands) {
      std::vector<Party>& parties = actions[command.action].parties;
      if (parties.empty() || parties.back().module != &module) {
        parties.push_back({&module, graph.add()});
      }
      parties.back().commands.push_back(&command);
      parties.back().command_nodes.push_back(add_command(command, module));
    }
  }
  for (auto& [name, action] : actions) {
    action.node = graph.add();
    graph.need(transitions, action.node);
    join_parties(name, action);
  }
}

void ChainGraph::join_parties(const std::string& name, Action& action) {
  const bool synchronises = !name.empty() && action.parties.size() > 1;
  for (Party& party : action.parties) {
    party.is_neutral = synchronises && neutrality.passes(party.commands);
  }
  const auto decisive = std::ranges::count(action.parties, false, &Party::is_neutral);
  for (Party& party : action.parties) {
    // If another party surely stays, a kept command needs all of its module's commands for the
    // action, since together they decide when it is enabled. A party that may be left alone with
    // the action needs only the commands that matter.
    const bool has_sure_partner = synchronises && decisive > (party.is_neutral ? 0 : 1);
    for (const Node command : party.command_nodes) {
      graph.need(party.node, command);
      if (has_sure_partner) {
        graph.need(command, party.node, Reason::synchronises);
      }
    }
    if (synchronises) {
      graph.need(party.node, action.node, Reason::blocks);
    }
    if (!party.is_neutral) {
      graph.need(action.node, party.node);
    }
  }
  if (decisive == 0) {
    join_neutral_parties(action);
  }
}

void ChainGraph::join_neutral_parties(const Action& action) {
  const Node is_shared = graph.add();
  const Node two_stay = graph.add_gate(2, is_shared);
  std::vector<Node> parties;
  parties.reserve(action.parties.size());
  for (const Party& party : action.parties) {
    const Node stays = graph.add();
    for (const Node command : party.command_nodes) {
      graph.need(command, stays, Reason::synchronises);
    }
    graph.need(stays, two_stay);
    graph.need_jointly(stays, is_shared, party.node);
    parties.push_back(party.node);
    // If the action itself is needed, a party that stays anyway provides its transitions.
    graph.need_jointly(stays, action.node, party.node);
  }
  // If the action is needed, at least one module must be left to take it.
  graph.fallbacks.push_back({parties.front(), action.node, parties});
}

void ChainGraph::add_goal(const Property& goal) {
  for (const Expr* expression : expressions_of(goal)) {
    add_reads(Dependences::criterion, *expression);
  }
  const auto* measure = std::get_if<Measure>(&goal.subject);
  if (measure == nullptr) {
    return;
  }
  for (const RewardItem& item : measure->rewards) {
    graph.need(Dependences::criterion, graph.of_text(item.span), Reason::earns);
    const auto action = item.on_transition ? actions.find(item.action) : actions.end();
    if (action != actions.end()) {
      graph.need(graph.of_text(item.span), action->second.node, Reason::rewarded);
    }
  }
}

}  // namespace sosie::slicing
