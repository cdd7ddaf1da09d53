// Chooses the size of teams by a pilot. One member has more effect in a small team, but a goal that
// was set for the whole system may be out of a small team's reach, and then all runs end alike. So
// a few runs try each of several sizes, and a heuristic score prefers varied outcomes, a pass rate
// near a half, and teams that leave more out.

#include "analyses/localization/team_size.hpp"

#include <map>

#include "analyses/localization/scale.hpp"
#include "analyses/localization/teams.hpp"

namespace sosie::localization {
namespace {

/// The first share leaves out one member of each kind that has up to 150.
constexpr std::array<double, 5> shares = {0.99, 0.85, 0.7, 0.5, 0.3};
constexpr double share_without_runs = 0.7;
constexpr std::int64_t most_runs_for_share = 40;

double informativeness_of(const std::vector<Record>& records, const Graph& graph,
                          std::size_t tried) {
  const auto count = static_cast<double>(records.size());
  std::map<std::tuple<double, double, double>, double> ties;
  double pass_rate = 0;
  double members = 0;
  for (const Record& record : records) {
    ++ties[merit_of(record)];
    pass_rate += record.passes / count;
    members += static_cast<double>(record.members.size()) / count;
  }
  // The share of a rank test's information that survives the ties.
  double information = 1;
  for (const auto& [merit, size] : ties) {
    information -= std::pow(size / count, 3);
  }
  // Harms are reported as changes in the pass rate, which barely moves when it is near 0 or 1.
  const double relevance = 0.2 + 4 * pass_rate * (1 - pass_rate);
  const double left_out = 1 - members / static_cast<double>(graph.entities.size());
  return information * relevance * std::sqrt(left_out) * count / static_cast<double>(tried);
}

}  // namespace

double choose_share(Trials& trials, const EntityTable& entity_table, const Graph& graph,
                    std::int64_t most_runs, random::Stream& stream) {
  const std::int64_t whole_runs = std::min<std::int64_t>(most_runs, 4);
  trials.run(std::vector(static_cast<std::size_t>(whole_runs), whole_team(entity_table)), 1, false);
  const auto teams = static_cast<std::size_t>(
      std::min((most_runs - whole_runs) / std::ssize(shares), most_runs_for_share));
  double best_share = share_without_runs;
  double best_score = 0;
  for (const double share : shares) {
    const std::unique_ptr<TeamBuilder> builder = subgraph_teams(entity_table, graph, share);
    const std::vector<Record> records = trials.run(
        draw_teams(*builder, std::vector(graph.entities.size(), 1.0), teams, stream), 1, true);
    const double score = records.empty() ? 0 : informativeness_of(records, graph, teams);
    if (score > best_score) {
      best_share = share;
      best_score = score;
    }
  }
  return best_share;
}

}  // namespace sosie::localization
