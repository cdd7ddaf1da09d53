// Chooses which teams to run.
//
// The classic formulas get random teams with many runs each, as in their paper. The Bayesian method
// uses an adaptive design with a new team for every run, which is the most informative about the
// members. Its first rounds try all entities equally. Later ones weight each entity by the
// posterior standard deviation of its damage, until the uncertain suspects can hide only little
// damage or the budget is spent. With a `team` block, further rounds then look for pairs.

#include "analyses/localization/experiment.hpp"

#include <algorithm>

#include "analyses/localization/pair_search.hpp"
#include "analyses/localization/team_size.hpp"
#include "analyses/localization/teams.hpp"
#include "support/interrupted.hpp"

namespace sosie::localization {
namespace {

// The default budgets, as the number of times that the rarest entity can be tried.
constexpr double formula_tries = 3;
constexpr double bayes_tries = 90;
constexpr std::int64_t least_formula_teams = 100;
constexpr std::int64_t formula_runs_each = 100;
constexpr std::int64_t least_bayes_runs = 3000;

/// The first round is small, so that little is lost if runs never end or the margin is expensive.
constexpr std::int64_t probe_runs = 8;
constexpr std::int64_t least_round = 60;
constexpr double round_growth = 0.25;
/// No ranking is settled by fewer runs, since a rare failure may not have shown yet.
constexpr std::int64_t least_settling_runs = 500;

/// At this precision an effect has a standard error of 0.03, and more runs will not change its
/// assessment.
constexpr double ample_precision = 1000;
constexpr double settled_probability = 0.99;
constexpr double settled_damage_variance = 0.02;
/// The ranking is settled once the expected damage of all uncertain suspects together is at most
/// this share of the damage that has been found, which counts as at least 1.
constexpr double most_overlooked_damage = 0.02;
/// Part of each round goes to all entities alike, in case the beliefs are wrong.
constexpr double even_share = 0.2;

bool is_known(const Belief& belief) {
  const double allowed = settled_damage_variance * std::max(1.0, belief.damage * belief.damage / 4);
  return belief.damage_variance <= allowed &&
         (belief.fault_chance >= settled_probability || belief.precision >= ample_precision);
}

bool is_settled(const std::vector<Belief>& beliefs) {
  double found = 0;
  double overlooked = 0;
  for (const Belief& belief : beliefs) {
    (is_known(belief) ? found : overlooked) += belief.damage;
  }
  return overlooked <= most_overlooked_damage * std::max(found, 1.0);
}

/// Each entity's weight in the next round, which grows with the uncertainty of its damage.
std::vector<double> uncertainties_of(const Graph& graph, const DesignMatrix& design,
                                     const std::vector<Belief>& beliefs) {
  std::vector<double> uncertainties(graph.entities.size(), infinity);
  double total = 0;
  double greatest = 0;
  for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
    const Belief& belief = beliefs[suspect];
    const double uncertainty = is_known(belief) ? 0 : std::sqrt(belief.damage_variance);
    const std::vector<EntityId>& entities = design.suspects[suspect].entities;
    for (const EntityId entity : entities) {
      uncertainties[entity] = uncertainty / static_cast<double>(entities.size());
    }
    total += uncertainty;
    greatest = std::max(greatest, uncertainty);
  }
  const double even =
      even_share * std::max(total, 1e-12) / static_cast<double>(uncertainties.size());
  for (double& uncertainty : uncertainties) {
    uncertainty = even + std::min(uncertainty, greatest);
  }
  return uncertainties;
}

std::vector<EntityId> suspects_of(const Assessment& assessment) {
  std::vector<EntityId> suspects;
  for (std::size_t suspect = 0; suspect < assessment.beliefs.size(); ++suspect) {
    const std::vector<EntityId>& entities = assessment.design.suspects[suspect].entities;
    if (!entities.empty() && assessment.beliefs[suspect].fault_chance >= suspecting_probability) {
      suspects.push_back(entities.front());
    }
  }
  return suspects;
}

class Experimenter {
 public:
  Experimenter(Trials& trials, const EntityTable& entity_table, const Objective& objective,
               const Options& options, std::uint64_t seed)
      : trials_(trials),
        entity_table_(entity_table),
        options_(options),
        stream_(random::derive(seed, random::key_of("teams"))),
        experiment_{{.graph = graph_of(entity_table),
                     .outcomes = objective.is_expectation() ? Spectra::Outcomes::measures
                                                            : Spectra::Outcomes::counts}} {}

  Experiment run() {
    trials_.use_margin(options_.method == Method::bayes);
    choose_builder();
    if (options_.method == Method::bayes) {
      try_in_rounds();
      try_pairs();
    } else {
      try_random_teams();
    }
    if (records().empty() && !trials_.has_ended()) {
      trials_.stop_forgiving();
    }
    experiment_.log = trials_.log();
    return std::move(experiment_);
  }

 private:
  std::vector<Record>& records() { return experiment_.spectra.records; }
  [[nodiscard]] const Graph& graph() const { return experiment_.spectra.graph; }

  void choose_builder() {
    if (draws_teams(entity_table_)) {
      builder_ = block_teams(entity_table_);
      return;
    }
    const std::int64_t for_choosing = options_.runs.value_or(least_bayes_runs) / 10;
    const double share = choose_share(trials_, entity_table_, graph(), for_choosing, stream_);
    experiment_.subgraph_share = share;
    builder_ = subgraph_teams(entity_table_, graph(), share);
  }

  [[nodiscard]] std::int64_t teams_for(double tries) const {
    return std::llround(tries * builder_->teams_to_cover());
  }

  /// The number of teams whose records fit within `limits::team_members`.
  [[nodiscard]] std::int64_t room_for_teams() {
    const Team team = builder_->finish(stream_);
    return std::max(least_formula_teams, limits::team_members / (1 + std::ssize(team.constituents) +
                                                                 std::ssize(team.links)));
  }

  void try_teams(const std::vector<Team>& teams, std::int64_t runs_each) {
    const bool had_margin = trials_.uses_margin();
    for (Record& record : trials_.run(teams, runs_each, experiment_.subgraph_share.has_value())) {
      records().push_back(std::move(record));
    }
    if (had_margin && !trials_.uses_margin()) {
      for (Record& record : records()) {
        record.margin = 0;
      }
    }
  }

  void try_random_teams() {
    const std::int64_t left = options_.runs.value_or(limits::count) - trials_.log().runs;
    const std::int64_t usual = std::max(least_formula_teams, teams_for(formula_tries));
    const std::int64_t count = std::min({options_.teams.value_or(usual), left, room_for_teams()});
    std::vector<Team> teams(static_cast<std::size_t>(count));
    std::ranges::generate(teams, [&] { return builder_->finish(stream_); });
    try_teams(teams, options_.runs ? left / count : formula_runs_each);
  }

  /// Whether all runs so far were long and were cut off, so that more would only waste time.
  [[nodiscard]] bool are_all_runs_cut_off() const {
    const TrialLog& log = trials_.log();
    return log.cut_off == log.runs && log.steps >= probe_runs * limits::default_max_steps;
  }

  void try_in_rounds() {
    experiment_.spectra.has_margins = true;
    const std::int64_t budget =
        std::min(options_.runs.value_or(std::max(least_bayes_runs, teams_for(bayes_tries))),
                 trials_.log().runs + room_for_teams());
    std::vector<double> uncertainties(graph().entities.size(), 1);
    const auto try_round = [&](std::int64_t wanted) {
      const auto count = static_cast<std::size_t>(std::min(wanted, budget - trials_.log().runs));
      try_teams(draw_teams(*builder_, uncertainties, count, stream_), 1);
      return trials_.log().runs < budget && !trials_.has_ended() && !are_all_runs_cut_off();
    };
    std::int64_t round = std::max(least_round, teams_for(2));
    bool goes_on = try_round(probe_runs);
    while (goes_on && try_round(round)) {
      experiment_.settled = update(uncertainties);
      goes_on = !experiment_.settled;
      const auto grown = std::llround(round_growth * static_cast<double>(records().size()));
      round = std::max<std::int64_t>(least_round, grown);
    }
  }

  void try_pairs() {
    if (experiment_.subgraph_share || !has_assessed_) {
      return;
    }
    PairSearch search(entity_table_, suspects_);
    const std::size_t before = records().size();
    const std::int64_t room = room_for_teams() - std::ssize(records());
    std::optional<std::int64_t> budget;
    if (options_.runs) {
      budget = std::min(*options_.runs - trials_.log().runs, room);
    }
    while (!trials_.has_ended() && !are_all_runs_cut_off() &&
           std::ssize(records()) - static_cast<std::int64_t>(before) < room) {
      const std::vector<Team> teams = search.next_round(experiment_.spectra, budget, stream_);
      if (teams.empty()) {
        break;
      }
      try_teams(teams, 1);
    }
    if (experiment_.settled && records().size() > before) {
      experiment_.settled = assess_records(SamplingEffort::thorough);
    }
  }

  /// It is empty after an interrupt, which the next round then sees.
  std::optional<Assessment> assess_records(SamplingEffort effort) {
    try {
      return assess(experiment_.spectra,
                    {effort, random::next(stream_), trials_.threads(), trials_.interrupt()});
    } catch (const Interrupted&) {
      return std::nullopt;
    }
  }

  /// Assesses the records and updates the weights. Returns the assessment if it settles the
  /// ranking.
  std::optional<Assessment> update(std::vector<double>& uncertainties) {
    std::optional<Assessment> assessment;
    // A short chain may have visited only one mode of the posterior, so longer ones must confirm
    // it.
    for (const SamplingEffort effort : {SamplingEffort::quick, SamplingEffort::thorough}) {
      assessment = assess_records(effort);
      if (!assessment) {
        return std::nullopt;
      }
      has_assessed_ = true;
      suspects_ = suspects_of(*assessment);
      uncertainties = uncertainties_of(graph(), assessment->design, assessment->beliefs);
      if (std::ssize(records()) < least_settling_runs || !is_settled(assessment->beliefs) ||
          !has_tried_all()) {
        return std::nullopt;
      }
    }
    return assessment;
  }

  bool has_tried_all() {
    std::vector<bool> is_tried(graph().entities.size());
    for (const Record& record : records()) {
      for (const EntityId member : record.members) {
        is_tried[member] = true;
      }
    }
    for (EntityId entity = 0; entity < is_tried.size(); ++entity) {
      if (!is_tried[entity] && builder_->can_vary(entity)) {
        return false;
      }
    }
    return true;
  }

  Trials& trials_;
  const EntityTable& entity_table_;
  const Options& options_;
  random::Stream stream_;
  Experiment experiment_;
  std::unique_ptr<TeamBuilder> builder_;
  bool has_assessed_ = false;
  std::vector<EntityId> suspects_;  ///< those of the last assessment
};

}  // namespace

Experiment run_experiment(Simulator& simulator, const Request& request,
                          const EntityTable& entity_table, const Objective& objective,
                          const Options& options, const Execution& execution) {
  Trials trials(simulator, request, entity_table, objective, execution);
  return Experimenter(trials, entity_table, objective, options, request.seed).run();
}

}  // namespace sosie::localization
