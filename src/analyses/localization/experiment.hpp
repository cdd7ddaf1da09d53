#pragma once

#include "analyses/localization/ranking.hpp"
#include "analyses/localization/trials.hpp"

namespace sosie::localization {

struct Options {
  Method method = Method::bayes;
  std::optional<std::int64_t> runs = {};   ///< the most runs to make in all
  std::optional<std::int64_t> teams = {};  ///< the number of teams, for the classic formulas
  double confidence = 0.95;
  bool minimize = false;
  /// For a table of teams, what some of its columns hold, as in `aborted=ignore`.
  std::vector<std::string> columns = {};
};

struct Experiment {
  Spectra spectra;
  TrialLog log = {};
  /// The share of each kind that a team has, if the model draws no teams itself.
  std::optional<double> subgraph_share = {};
  /// The last assessment, if the Bayesian method stopped because it settled the ranking.
  std::optional<Assessment> settled = {};
};

/// Chooses teams of the model, and runs them on a simulator that has the objective's goals.
Experiment run_experiment(Simulator& simulator, const Request& request,
                          const EntityTable& entity_table, const Objective& objective,
                          const Options& options, const Execution& execution);

}  // namespace sosie::localization
