#pragma once

#include "analyses/localization/trials.hpp"
#include "support/random.hpp"

namespace sosie::localization {

/// For a model that draws no teams, finds the share of each kind that makes subgraphs most
/// informative, with at most `most_runs` runs. The whole system is run first, and a run of it that
/// fails ends the trials.
double choose_share(Trials& trials, const EntityTable& entity_table, const Graph& graph,
                    std::int64_t most_runs, random::Stream& stream);

}  // namespace sosie::localization
