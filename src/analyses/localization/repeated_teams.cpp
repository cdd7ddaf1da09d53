// A one-way random-effects model for teams that occur in several records. With an intraclass
// correlation r, the mean of n runs has 1 + (n - 1) r times the variance that independent runs
// would give. Dividing their weights by this design effect keeps repeated runs from counting as
// independent evidence. The correlation is sampled by Metropolis steps, with the teams' effects
// integrated out.

#include "analyses/localization/repeated_teams.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analyses/localization/metropolis.hpp"

namespace sosie::localization {
namespace {

/// The rows of each team, in the order of the teams' numbers.
std::vector<std::vector<std::size_t>> rows_by_team(const std::vector<Record>& records) {
  std::map<std::uint32_t, std::vector<std::size_t>> rows;
  for (std::size_t row = 0; row < records.size(); ++row) {
    if (records[row].team) {
      rows[*records[row].team].push_back(row);
    }
  }
  std::vector<std::vector<std::size_t>> teams;
  teams.reserve(rows.size());
  for (auto& [team, its_rows] : rows) {
    teams.push_back(std::move(its_rows));
  }
  return teams;
}

/// A summary of the differences between one team's performances and its level.
struct TeamResiduals {
  double count = 0;
  double mean = 0;
  double squares_around_mean = 0;

  TeamResiduals(const std::vector<std::size_t>& rows, const std::vector<double>& levels,
                const std::vector<double>& performances)
      : count(static_cast<double>(rows.size())) {
    for (const std::size_t row : rows) {
      mean += (performances[row] - levels[row]) / count;
    }
    for (const std::size_t row : rows) {
      squares_around_mean += std::pow(performances[row] - levels[row] - mean, 2);
    }
  }

  /// The variance of their mean, times their count.
  [[nodiscard]] double design_effect(double correlation) const {
    return 1 + (count - 1) * correlation;
  }
};

double correlation_of(double deviation) {
  return deviation * deviation / (1 + deviation * deviation);
}

}  // namespace

void pool_repeated_teams(Spectra& spectra) {
  const std::vector<std::vector<std::size_t>> teams = rows_by_team(spectra.records);
  if (teams.empty() || spectra.has_margins ||
      (are_single_runs(spectra.records) && 2 * teams.size() > spectra.records.size())) {
    return;
  }
  const bool are_probabilities =
      spectra.outcomes == Spectra::Outcomes::probabilities && !are_single_runs(spectra.records);
  std::vector<Record> pooled;
  for (const std::vector<std::size_t>& rows : teams) {
    Record& sum = pooled.emplace_back(Record{spectra.records[rows.front()].members, 0, 0});
    for (const std::size_t row : rows) {
      sum.passes += spectra.records[row].passes;
      sum.runs += spectra.records[row].runs;
    }
    if (are_probabilities) {
      sum.passes = sum.probability();
      sum.runs = 1;
    }
  }
  spectra.records = std::move(pooled);
  spectra.outcomes = are_probabilities ? spectra.outcomes : Spectra::Outcomes::counts;
}

RepeatedTeams::RepeatedTeams(const std::vector<Record>& records) : teams_(rows_by_team(records)) {
  std::erase_if(teams_, [](const std::vector<std::size_t>& rows) { return rows.size() == 1; });
}

std::vector<Normal> RepeatedTeams::draw_priors(const std::vector<double>& levels,
                                               const std::vector<double>& performances,
                                               random::Stream& stream) const {
  std::vector<Normal> priors;
  if (teams_.empty()) {
    return priors;
  }
  std::ranges::transform(levels, std::back_inserter(priors),
                         [](double level) { return Normal{level}; });
  for (const std::vector<std::size_t>& rows : teams_) {
    const TeamResiduals residuals(rows, levels, performances);
    const double shrinkage = residuals.count * correlation_ / residuals.design_effect(correlation_);
    const double common = shrinkage * residuals.mean +
                          std::sqrt(correlation_ * (1 - shrinkage)) * random::normal(stream);
    for (const std::size_t row : rows) {
      priors[row] = {levels[row] + common, std::sqrt(1 - correlation_)};
    }
  }
  return priors;
}

void RepeatedTeams::redraw_correlation(const std::vector<double>& levels,
                                       Performances& performances, random::Stream& stream) {
  if (teams_.empty()) {
    return;
  }
  std::vector<TeamResiduals> all;
  all.reserve(teams_.size());
  for (const std::vector<std::size_t>& rows : teams_) {
    all.emplace_back(rows, levels, performances.values);
  }
  const auto log_density = [&](double log_deviation) {
    if (!team_deviations.contains(std::exp(log_deviation))) {
      return -infinity;
    }
    const double correlation = correlation_of(std::exp(log_deviation));
    double sum = 0;
    for (const TeamResiduals& team : all) {
      const double effect = team.design_effect(correlation);
      sum += (team.count - 1) * std::log1p(-correlation) +
             team.squares_around_mean / (1 - correlation) + std::log(effect) +
             team.count * team.mean * team.mean / effect;
    }
    return -sum / 2;
  };
  const double log_deviation = std::log(correlation_ / (1 - correlation_)) / 2;
  correlation_ = correlation_of(std::exp(walk(log_deviation, 1, 4, stream, log_density)));
  for (std::size_t team = 0; team < teams_.size(); ++team) {
    for (const std::size_t row : teams_[team]) {
      performances.weights[row] = 1 / all[team].design_effect(correlation_);
    }
  }
}

}  // namespace sosie::localization
