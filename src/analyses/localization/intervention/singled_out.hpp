#pragma once

#include <vector>

#include "analyses/localization/intervention/change.hpp"

/// How a model's code treats some peers differently from others.
namespace sosie::localization {

struct SingledOut {
  /// For each entity whose attribute, link or presence an event sets by name, the change that
  /// leaves those statements out.
  std::vector<Change> by_events;
  /// For each kind, whether other code can tell its members apart, by their index or their name.
  std::vector<bool> by_behaviour;
};

SingledOut find_singled_out(const EntityTable& entity_table, const Graph& graph,
                            const Property& goal);

}  // namespace sosie::localization
