// Counts a two-by-two contingency table for every pair of entities, in one pass over the teams.
//
// A fault that shows only in a pair makes one of the four cells bad and leaves the other three
// alike. Two single faults make three cells bad, and one makes two. Teams with any other suspect
// are left out, so that no model is needed of how faults combine, and so that a faulty link does
// not make its two ends look like a pair.

#include "analyses/localization/pair_table.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include "analyses/localization/ranking.hpp"
#include "stats/mean.hpp"

namespace sosie::localization {
namespace {

constexpr std::size_t most_pair_columns = 512;
/// The most pairs to visit, over all teams.
constexpr double most_pair_visits = 3e7;
/// The correlation that is assumed between the runs of one team. It only sets the teams' weights.
constexpr double assumed_correlation = 0.05;

double outcome_in(HarmUnit unit, const Record& record) {
  if (unit == HarmUnit::probability) {
    return record.probability();
  }
  return unit == HarmUnit::time ? record.time_margin : record.margin;
}

/// One record for each team without a known pair. Its `passes` is the sum of its outcomes, in
/// which an infinite one counts as the most extreme finite one.
Spectra summed_by_team(const Spectra& spectra, const std::vector<Pair>& known) {
  const HarmUnit unit = harm_unit_of(spectra);
  Range finite{infinity, -infinity};
  for (const Record& record : spectra.records) {
    const double outcome = outcome_in(unit, record);
    finite = std::isfinite(outcome) ? finite.joined({outcome, outcome}) : finite;
  }
  finite = finite.bounded() ? finite : Range{0, 0};
  Spectra summed{.graph = spectra.graph, .outcomes = spectra.outcomes};
  std::map<std::uint32_t, std::size_t> row_of_team;
  for (const Record& record : spectra.records) {
    if (std::ranges::any_of(known, [&](const Pair& pair) { return holds(record, pair); })) {
      continue;
    }
    std::size_t row = summed.records.size();
    if (record.team) {
      row = row_of_team.emplace(*record.team, row).first->second;
    }
    if (row == summed.records.size()) {
      summed.records.push_back({record.members, 0, 0});
    }
    summed.records[row].passes +=
        record.runs * std::clamp(outcome_in(unit, record), finite.low, finite.high);
    summed.records[row].runs += record.runs;
  }
  return summed;
}

Rows shared_rows(const Rows& first, const Rows& second) {
  Rows both;
  std::ranges::set_intersection(first, second, std::back_inserter(both));
  return both;
}

/// The sums from which all tables follow. Pairs of columns are stored in a triangle.
struct PairSums {
  explicit PairSums(std::size_t columns)
      : with_one(columns), with_two(columns * columns / 2), together(with_two.size()) {}

  static std::size_t place(std::size_t first, std::size_t second) {
    return second * (second - 1) / 2 + first;
  }

  /// Adds a team, with its columns in ascending order and the number of its suspects.
  void add(const Cell& team, const std::vector<std::size_t>& columns,
           const std::vector<std::size_t>& is_suspect, std::size_t suspects) {
    if (suspects == 0) {
      without_suspects += team;
    }
    for (auto second = columns.begin(); second != columns.end(); ++second) {
      if (suspects == is_suspect[*second]) {
        with_one[*second] += team;
      }
      for (auto first = columns.begin(); first != second; ++first) {
        ++together[place(*first, *second)];
        if (suspects == is_suspect[*first] + is_suspect[*second]) {
          with_two[place(*first, *second)] += team;
        }
      }
    }
  }

  /// The sums of teams with other suspects have not counted those teams in the first place, so
  /// only the others are subtracted.
  void fill(PairCells& cells, const std::array<std::size_t, 2>& columns,
            const std::vector<std::size_t>& is_suspect) const {
    cells.both = with_two[place(columns[0], columns[1])];
    cells.neither = without_suspects;
    for (std::size_t side = 0; side < 2; ++side) {
      cells.only[side] = with_one[columns[side]];
      if (is_suspect[columns[1 - side]] == 0) {
        cells.only[side] -= cells.both;
      }
      if (is_suspect[columns[side]] == 0) {
        cells.neither -= cells.only[side];
      }
      cells.suspects += is_suspect[columns[side]];
    }
    if (cells.suspects == 0) {
      cells.neither -= cells.both;
    }
  }

  Cell without_suspects;
  std::vector<Cell> with_one;  ///< the teams with a column and no other suspect
  std::vector<Cell> with_two;
  std::vector<std::size_t> together;  ///< the number of all teams with both
};

/// For each link, its ends in ascending order and the number of its teams.
std::set<std::pair<Pair, std::size_t>> links_with_counts(const std::vector<Suspect>& columns,
                                                         const Graph& graph) {
  std::set<std::pair<Pair, std::size_t>> links;
  for (const Suspect& column : columns) {
    if (const auto& ends = graph.entities[column.entities.front()].ends) {
      links.emplace(Pair{std::ranges::min(*ends), std::ranges::max(*ends)}, column.rows.size());
    }
  }
  return links;
}

}  // namespace

Cell& Cell::operator+=(const Cell& other) {
  teams += other.teams;
  weight += other.weight;
  sum += other.sum;
  return *this;
}

Cell& Cell::operator-=(const Cell& other) {
  return *this += {-other.teams, -other.weight, -other.sum};
}

Cell PairCells::reference() const {
  Cell typical = neither;
  if (neither.teams < 2) {
    typical += only[0];
    typical += only[1];
  }
  return typical;
}

bool holds(const Record& record, const Pair& pair) {
  return std::ranges::binary_search(record.members, pair[0]) &&
         std::ranges::binary_search(record.members, pair[1]);
}

PairTable::PairTable(const Spectra& spectra, const std::vector<EntityId>& suspects,
                     const std::vector<Pair>& known)
    : has_probabilities_(harm_unit_of(spectra) == HarmUnit::probability),
      is_suspect_(spectra.graph.entities.size()) {
  const Spectra teams = summed_by_team(spectra, known);
  stats::Moments moments;
  for (const Record& team : teams.records) {
    outcomes_.push_back(
        {team.probability(), team.runs / (1 + (team.runs - 1) * assumed_correlation), team.runs});
    moments.add(team.probability());
  }
  deviation_ = moments.count() > 1 ? std::sqrt(moments.variance()) : 0;

  std::vector<Suspect> columns = design_of(teams).suspects;
  std::erase_if(columns, [](const Suspect& column) { return column.entities.empty(); });
  suspects_of_.resize(outcomes_.size());
  for (const Suspect& column : columns) {
    std::ranges::for_each(column.rows, [&](std::uint32_t row) { ++outcomes_[row].size; });
    if (std::ranges::find_first_of(column.entities, suspects) != column.entities.end()) {
      is_suspect_[column.entities.front()] = true;
      for (const std::uint32_t row : column.rows) {
        suspects_of_[row].push_back(column.entities.front());
      }
    }
  }
  const auto links = static_cast<double>(std::ranges::count_if(
      columns, [&](const Suspect& one) { return spectra.graph.is_link(one.entities.front()); }));
  const double constituents = static_cast<double>(columns.size()) - links;
  choose_columns(std::move(columns), spectra.graph);
  count_pairs(spectra.graph);
  if (static_cast<double>(columns_.size()) < constituents + links) {
    possible_pairs_ = {constituents * constituents / 2, constituents * links, links * links / 2};
  }
}

Cell PairTable::cell_of(std::size_t row) const {
  return {1, outcomes_[row].weight, outcomes_[row].weight * outcomes_[row].value};
}

// A faulty pair also lowers the mean of each of its entities. So if not all can be counted, those
// with the lowest standard scores are, with constituents before links.
void PairTable::choose_columns(std::vector<Suspect> columns, const Graph& graph) {
  Cell all;
  for (std::size_t row = 0; row < outcomes_.size(); ++row) {
    all += cell_of(row);
  }
  std::vector<std::tuple<bool, bool, double, std::size_t>> order;
  for (const Suspect& column : columns) {
    Cell own;
    std::ranges::for_each(column.rows, [&](std::uint32_t row) { own += cell_of(row); });
    const EntityId entity = column.entities.front();
    order.emplace_back(!is_suspect_[entity], graph.is_link(entity),
                       (own.mean() - all.mean()) * std::sqrt(own.weight), order.size());
  }
  std::ranges::sort(order);
  std::vector<double> sizes(outcomes_.size());
  double visits = 0;
  for (const auto& [is_unsuspected, is_link, score, position] : order) {
    if (columns_.size() == most_pair_columns || visits > most_pair_visits) {
      break;
    }
    for (const std::uint32_t row : columns[position].rows) {
      visits += sizes[row]++;
    }
    columns_.push_back(std::move(columns[position]));
  }
  std::ranges::sort(columns_, {}, [](const Suspect& column) { return column.entities.front(); });
}

void PairTable::count_pairs(const Graph& graph) {
  std::vector<std::vector<std::size_t>> columns_of(outcomes_.size());
  std::vector<std::size_t> is_suspect;
  for (const Suspect& column : columns_) {
    for (const std::uint32_t row : column.rows) {
      columns_of[row].push_back(is_suspect.size());
    }
    is_suspect.push_back(is_suspect_[column.entities.front()] ? 1 : 0);
  }
  PairSums sums(columns_.size());
  for (std::size_t row = 0; row < outcomes_.size(); ++row) {
    sums.add(cell_of(row), columns_of[row], is_suspect, suspects_of_[row].size());
  }
  const std::set<std::pair<Pair, std::size_t>> links = links_with_counts(columns_, graph);
  for (std::size_t second = 0; second < columns_.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const std::size_t together = sums.together[PairSums::place(first, second)];
      PairCells cells{{columns_[first].entities.front(), columns_[second].entities.front()}};
      // Two constituents that were never together without their link are judged as that link.
      if (together == 0 || links.contains({cells.pair, together}) ||
          together == std::min(columns_[first].rows.size(), columns_[second].rows.size())) {
        continue;
      }
      sums.fill(cells, {first, second}, is_suspect);
      cells.links = static_cast<std::size_t>(std::ranges::count_if(
          cells.pair, [&](EntityId entity) { return graph.is_link(entity); }));
      pairs_.push_back(cells);
      ++possible_pairs_.at(cells.links);
    }
  }
}

const Rows& PairTable::rows_of(EntityId entity) const {
  return std::ranges::lower_bound(columns_, entity, {},
                                  [](const Suspect& column) { return column.entities.front(); })
      ->rows;
}

std::array<std::vector<TeamOutcome>, 4> PairTable::teams_of(const Pair& pair) const {
  std::vector<std::size_t> cell_of_row(outcomes_.size());
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::uint32_t row : rows_of(pair[side])) {
      cell_of_row[row] += 1 + side;
    }
  }
  std::array<std::vector<TeamOutcome>, 4> teams;
  const auto is_in_pair = [&](EntityId suspect) {
    return suspect == pair[0] || suspect == pair[1];
  };
  for (std::size_t row = 0; row < outcomes_.size(); ++row) {
    if (std::ranges::all_of(suspects_of_[row], is_in_pair)) {
      teams.at(cell_of_row[row]).push_back(outcomes_[row]);
    }
  }
  return teams;
}

std::vector<Pair> PairTable::alternatives_to(const Pair& pair) const {
  const Rows rows = shared_rows(rows_of(pair[0]), rows_of(pair[1]));
  std::set<EntityId> in_all_of_them;
  for (const Suspect& column : columns_) {
    if (std::ranges::includes(column.rows, rows)) {
      in_all_of_them.insert(column.entities.front());
    }
  }
  std::vector<Pair> alternatives;
  for (const PairCells& cells : pairs_) {
    const auto [first, second] = cells.pair;
    if (cells.pair != pair && in_all_of_them.contains(first) && in_all_of_them.contains(second) &&
        shared_rows(rows_of(first), rows_of(second)).size() == rows.size()) {
      alternatives.push_back(cells.pair);
    }
  }
  return alternatives;
}

}  // namespace sosie::localization
