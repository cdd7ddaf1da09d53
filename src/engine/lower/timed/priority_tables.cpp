// Upper bounds on priorities. Each process gets a ceiling that none of its transitions exceeds, and
// the processes are sorted by it. A search for transitions that block a given one can so stop at
// the first ceiling that is not higher.

#include "engine/lower/timed/priority_tables.hpp"

#include <algorithm>

namespace sosie::engine {
namespace {

/// For each cell that is a channel: its priority, and the highest of a process that may receive.
std::vector<Priority> ceilings_of_channels(const RaceTables& tables) {
  std::vector<Priority> ceilings(tables.listeners.size());
  for (std::size_t cell = 0; cell < ceilings.size(); ++cell) {
    Priority& ceiling = ceilings[cell];
    ceiling.of_channel = tables.channel_priorities.empty() ? 0 : tables.channel_priorities[cell];
    for (const Listener& listener : tables.listeners[cell]) {
      ceiling.of_process =
          std::max(ceiling.of_process, tables.processes[listener.process].source->priority);
    }
  }
  return ceilings;
}

/// The result is empty if the process only receives.
std::optional<Priority> ceiling_of(const Automaton& automaton, const StateMap& state,
                                   const std::vector<Priority>& of_channels) {
  std::optional<Priority> ceiling;
  const auto raise_to = [&](Priority priority) {
    priority.of_process = std::max(priority.of_process, automaton.priority);
    ceiling = std::max(ceiling.value_or(priority), priority);
  };
  const auto add = [&](const std::optional<Synchronisation>& synchronisation) {
    if (!synchronisation) {
      raise_to({});
    } else if (synchronisation->sends) {
      const CellRange reach = state.reach_of(synchronisation->channel);
      const auto first = of_channels.begin() + (reach.first - state.variables().first);
      raise_to(*std::max_element(first, first + (reach.end - reach.first)));
    }
  };
  for (const Location& location : automaton.locations) {
    for (const Edge& edge : location.edges) {
      for (const EdgeBranch& ending : edge.endings) {
        add(edge.synchronisation ? edge.synchronisation : ending.synchronisation);
      }
    }
  }
  return ceiling;
}

}  // namespace

void add_priorities(const Network& network, const StateMap& state, RaceTables& tables) {
  tables.has_priorities = network.has_priorities();
  if (!tables.has_priorities) {
    return;
  }
  for (const auto& [channels, priority] : network.channel_priorities) {
    tables.channel_priorities.resize(tables.image.size());
    const CellRange reach = state.reach_of(channels);
    std::fill_n(tables.channel_priorities.begin() + (reach.first - tables.first_variable),
                reach.end - reach.first, priority);
  }
  const std::vector<Priority> of_channels = ceilings_of_channels(tables);
  for (std::uint32_t process = 0; process < network.automata.size(); ++process) {
    if (const auto ceiling = ceiling_of(network.automata[process], state, of_channels)) {
      tables.initiators.push_back({process, *ceiling});
    }
  }
  std::ranges::sort(tables.initiators, std::greater{},
                    [](const Initiator& one) { return std::pair(one.ceiling, one.process); });
}

}  // namespace sosie::engine
