#pragma once

#include "analyses/localization/trials.hpp"
#include "support/random.hpp"

namespace sosie::localization {

/// For a model that draws no teams: the share of each kind with which subgraphs tell most, found
/// with at most so many runs. Those of the whole system come first, and must not fail.
double choose_share(Trials& trials, const EntityTable& entity_table, const Graph& graph,
                    std::int64_t most_runs, random::Stream& stream);

}  // namespace sosie::localization
