// Builds the dependence graph of a network of timed automata. It is flow-insensitive and
// context-insensitive: a read needs every write of its variable, and each function is added once
// for all its callers. A process needs all its edges, and an edge needs the edges that it can
// synchronise with. The comment on `NetworkGraph` says why the rest can go.

#include "analyses/slicing/timed/network_graph.hpp"

#include <algorithm>

#include "model/effects.hpp"

namespace sosie::slicing {
namespace {

VariableId variable_of(const Expr& place) {
  return root_of(place)->as<expr::Read>()->variable;
}

bool is_jump(const Stmt& statement) {
  return statement.as<stmt::Return>() != nullptr || statement.as<stmt::Break>() != nullptr ||
         statement.as<stmt::Continue>() != nullptr;
}

}  // namespace

NetworkGraph::NetworkGraph(const Model& model, const Outline& outline,
                           const SlicingCriterion& criterion)
    : graph(outline),
      bodies(model.functions.size()),
      transitions(graph.add()),
      model_(model),
      criterion_(criterion),
      has_priorities_(model.network().has_priorities()),
      folded_(model.network().folded_functions) {
  const auto add_node = [&] { return graph.add(); };
  std::generate_n(std::back_inserter(values), model.variables.size(), add_node);
  std::generate_n(std::back_inserter(uses_), model.functions.size(), add_node);
  std::generate_n(std::back_inserter(callers_), model.functions.size(), add_node);
  for (const std::size_t function : folded_) {
    graph.need(graph.of_text(model.functions[function].span), uses_[function], Reason::call);
  }
  // Callers are visited before their callees, so that a function called by a folded one is known to
  // be folded.
  for (std::size_t function = model.functions.size(); function-- > 0;) {
    add_block(model.functions[function].body, {uses_[function], Dependences::nothing, function});
  }
  add_block(model.network().init, {Dependences::criterion});
  add_block(model.network().setup, {Dependences::criterion});
  // The update hooks run at every transition, so they depend on all processes.
  add_block(model.network().before_update, {Dependences::criterion, transitions});
  add_block(model.network().after_update, {Dependences::criterion, transitions});
  std::ranges::for_each(model.network().automata, [&](const auto& one) { add_automaton(one); });
  add_invariants_of_others();
  for (const Expr* expression : criterion.expressions()) {
    add_uses(*expression, Dependences::criterion, {});
  }
  for (const VariableId local : criterion.locals) {
    graph.need(Dependences::criterion, values[local], Reason::asked);
  }
  if (std::ranges::any_of(criterion.goals, counts_transitions)) {
    graph.need(Dependences::criterion, transitions, Reason::steps);
  }
}

Node NetworkGraph::add_statement(const Span& span, const Context& context) {
  const PartId part = graph.outline().part_at(span);
  const Node node = graph.add_statement(part, context.runner);
  graph.need(node, context.control, Reason::control);
  if (criterion_.statements.contains(part)) {
    graph.need(Dependences::criterion, node, Reason::asked);
  }
  const bool is_asked = criterion_.statements.contains(part) ||
                        std::ranges::any_of(criterion_.locals, [&](VariableId id) {
                          return graph.outline().part_at(model_.variables[id].span) == part;
                        });
  if (is_asked && context.function) {
    graph.need(node, callers_[*context.function], Reason::call);
  }
  return node;
}

void NetworkGraph::add_write(const Expr& place, Node writer, const Context& context) {
  const VariableId id = variable_of(place);
  graph.need(values[id], writer, Reason::assigns, static_cast<std::uint32_t>(id));
  if (context.function && model_.variables[id].storage != Storage::local) {
    // A write that outlives the function happens at every call, so it needs all callers.
    graph.need(writer, callers_[*context.function], Reason::call);
  }
}

void NetworkGraph::add_call(const Expr& call, std::size_t function, Node caller,
                            const Context& context) {
  graph.need(caller, uses_[function]);
  graph.need(callers_[function], caller, Reason::call);
  if (context.function) {
    graph.need(callers_[function], callers_[*context.function]);
    if (folded_.contains(*context.function)) {
      folded_.insert(function);
    }
  }
  const Function& callee = model_.functions[function];
  for (std::size_t at = 0; at < callee.parameters.size(); ++at) {
    if (callee.effects.writes.contains(callee.parameters[at])) {
      graph.need(values[variable_of(call.operands[at])], values[callee.parameters[at]]);
    }
  }
}

void NetworkGraph::add_uses(const Expr& expression, Node user, const Context& context) {
  for_each_node(expression, [&](const Expr& node) {
    if (const auto* read = node.as<expr::Read>()) {
      graph.need(user, values[read->variable]);
    } else if (const auto* call = node.as<expr::Call>()) {
      add_call(node, call->function, user, context);
    } else if (node.as<expr::Assign>() != nullptr) {
      add_write(node.operands[0], user, context);
    }
  });
}

void NetworkGraph::add_block(const Block& block, const Context& context) {
  const bool is_folded = context.function && folded_.contains(*context.function);
  for (const Stmt& statement : block) {
    const Node node = add_statement(statement.span, context);
    if (context.function) {
      bodies[*context.function].push_back(node);
    }
    if (is_jump(statement)) {
      // A jump stays even if no run reached it, since the function could otherwise lack its
      // `return`.
      graph.need(context.runner, node, Reason::compiles);
    } else if (const auto* declared = statement.as<stmt::Declare>()) {
      graph.need(values[declared->variable], node, Reason::assigns,
                 static_cast<std::uint32_t>(declared->variable));
    } else if (graph.outline().parts()[graph.facts(node).part].kind == Part::Kind::statement &&
               !is_folded) {
      traced.push_back(node);
    }
    for (const Expr& operand : statement.operands) {
      add_uses(operand, node, context);
    }
    for (const Block& inner : statement.blocks) {
      add_block(inner, {context.runner, node, context.function});
    }
  }
}

void NetworkGraph::add_synchronisation(const Synchronisation& synchronisation, Node edge,
                                       bool is_committed) {
  const auto [entry, is_new] = channels_.try_emplace(variable_of(synchronisation.channel));
  Channel& channel = entry->second;
  if (is_new) {
    channel = {graph.add(), graph.add()};
  }
  graph.need(edge, synchronisation.sends ? channel.partners : channel.senders);
  if (synchronisation.sends) {
    graph.need(channel.senders, edge, Reason::synchronises);
  } else if (!synchronisation.is_broadcast() || is_committed) {
    graph.need(channel.partners, edge, Reason::synchronises);
  }
}

void NetworkGraph::add_edge(const Edge& edge, const Location& location, Node process) {
  const Node node = traced.emplace_back(add_statement(edge.span, {process, process}));
  graph.need(process, node, Reason::races);
  for_each_label(edge, [&](const Expr& label) { add_uses(label, node, {}); });
  if (edge.synchronisation) {
    add_synchronisation(*edge.synchronisation, node, location.kind == Location::Kind::committed);
  }
  for (const EdgeBranch& ending : edge.endings) {
    if (ending.synchronisation) {
      add_synchronisation(*ending.synchronisation, node, false);
    }
    add_block(ending.update, {node, node});
  }
}

void NetworkGraph::add_automaton(const Automaton& automaton) {
  const Node process =
      processes.emplace_back(add_statement(automaton.span, {Dependences::criterion}));
  graph.need(values[automaton.location], process, Reason::assigns,
             static_cast<std::uint32_t>(automaton.location));
  graph.need(transitions, process);
  // A transition of higher priority can block this process, and one of lower priority that cannot
  // wait can make it move sooner.
  if (has_priorities_) {
    graph.need(process, transitions, Reason::holds_back);
  }
  add_block(automaton.init, {process, process});
  for (const Location& location : automaton.locations) {
    for_each_label(location, [&](const Expr& label) { add_uses(label, process, {}); });
    for (const ClockRate& rate : location.rates) {
      const Node node = add_statement(rate.span, {process, process});
      add_write(rate.clock, node, {});
      for (const Expr* part : {&rate.clock, &rate.rate, &rate.condition}) {
        add_uses(*part, node, {});
      }
    }
    // A rate that reads a clock is drawn again after every transition of any process.
    const Effects effects =
        location.exit_rate ? effects_of(model_, *location.exit_rate) : Effects{};
    if (std::ranges::any_of(effects.reads, [&](VariableId id) {
          return model_.variables[id].type->holds_device;
        })) {
      graph.need(process, transitions, Reason::steps);
    }
    std::ranges::for_each(location.edges,
                          [&](const Edge& one) { add_edge(one, location, process); });
  }
}

// An update is possible only if it leaves the invariants of all processes true.
void NetworkGraph::add_invariants_of_others() {
  const std::vector<Automaton>& automata = model_.network().automata;
  std::map<VariableId, Node> constrainers;
  for (std::size_t at = 0; at < automata.size(); ++at) {
    for (const Location& location : automata[at].locations) {
      for (const VariableId id : effects_of(model_, location.invariant).reads) {
        const auto [entry, is_new] = constrainers.try_emplace(id);
        entry->second = is_new ? graph.add() : entry->second;
        graph.need(entry->second, processes[at], Reason::holds_back);
      }
    }
  }
  const auto add_writes = [&](const Block& update, Node writer) {
    for (const VariableId id : effects_of(model_, update).writes) {
      if (const auto found = constrainers.find(id); found != constrainers.end()) {
        graph.need(writer, found->second);
      }
    }
  };
  add_writes(model_.network().before_update, Dependences::criterion);
  add_writes(model_.network().after_update, Dependences::criterion);
  for (std::size_t at = 0; at < automata.size(); ++at) {
    for (const Location& location : automata[at].locations) {
      for (const Edge& edge : location.edges) {
        std::ranges::for_each(edge.endings, [&](const EdgeBranch& ending) {
          add_writes(ending.update, processes[at]);
        });
      }
    }
  }
}

}  // namespace sosie::slicing
