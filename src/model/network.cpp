#include "model/network.hpp"

namespace sosie {

bool Network::has_priorities() const {
  return !channel_priorities.empty() ||
         std::ranges::any_of(automata, [](const Automaton& one) { return one.priority != 0; });
}

void for_each_label(const Edge& edge, const std::function<void(const Expr&)>& visit) {
  visit(edge.guard);
  if (edge.synchronisation) {
    visit(edge.synchronisation->channel);
  }
  for (const EdgeBranch& ending : edge.endings) {
    visit(ending.weight);
    if (ending.synchronisation) {
      visit(ending.synchronisation->channel);
    }
  }
}

void for_each_label(const Location& location, const std::function<void(const Expr&)>& visit) {
  visit(location.invariant);
  if (location.exit_rate) {
    visit(*location.exit_rate);
  }
}

void for_each_label(const Network& network, const std::function<void(const Expr&)>& visit) {
  for (const Automaton& automaton : network.automata) {
    for (const Location& location : automaton.locations) {
      for_each_label(location, visit);
      std::ranges::for_each(location.edges, [&](const Edge& edge) { for_each_label(edge, visit); });
    }
  }
}

}  // namespace sosie
