#pragma once

#include <array>
#include <vector>

#include "analyses/localization/design_matrix.hpp"

namespace sosie::localization {

/// Two entities, or for entities that were always together the first of each.
using Pair = std::array<EntityId, 2>;

/// Pairs are of three sorts, which are numbered by how many of their entities are links.
constexpr std::size_t sorts_of_pairs = 3;

/// A pair is a fault only if neither entity alone does this share of their joint harm.
constexpr double most_share_alone = 0.25;
/// From this share of the joint harm on, an entity of a pair counts as a fault of its own.
constexpr double notable_share_alone = 0.1;

/// The weighted outcomes of some teams.
struct Cell {
  double teams = 0;
  double weight = 0;
  double sum = 0;

  [[nodiscard]] double mean() const { return sum / weight; }
  Cell& operator+=(const Cell& other);
  Cell& operator-=(const Cell& other);
};

/// The teams of a pair, sorted by which of its entities they hold.
struct PairCells {
  Pair pair = {};
  Cell both = {};
  std::array<Cell, 2> only = {};
  Cell neither = {};
  std::size_t links = 0;     ///< how many of the two are links
  std::size_t suspects = 0;  ///< how many of the two are suspected on their own

  /// The teams that show what is typical: those with neither, or if there are none, with one.
  [[nodiscard]] Cell reference() const;
};

/// One team's mean outcome, where higher is better.
struct TeamOutcome {
  double value = 0;
  double weight = 0;
  double runs = 0;
  /// How many of its members were not in every team. Those that were always together count once.
  std::size_t size = 0;
};

/// A contingency table for each pair that was in some team, and whose entities each were in some
/// team without the other.
class PairTable {
 public:
  /// A pair's table leaves out the teams that hold another of the `suspects`, or a `known` pair.
  PairTable(const Spectra& spectra, const std::vector<EntityId>& suspects,
            const std::vector<Pair>& known);

  [[nodiscard]] const std::vector<PairCells>& pairs() const { return pairs_; }
  /// Whether outcomes are probabilities of a pass, and not measures.
  [[nodiscard]] bool has_probabilities() const { return has_probabilities_; }
  /// The standard deviation of the outcomes of all teams.
  [[nodiscard]] double deviation() const { return deviation_; }

  /// The number of pairs with so many links. If there are too many to count, it includes those
  /// that were left out.
  [[nodiscard]] double possible_pairs(std::size_t links) const { return possible_pairs_.at(links); }

  /// The teams behind a pair's cells: with neither, only the first, only the second, and both.
  [[nodiscard]] std::array<std::vector<TeamOutcome>, 4> teams_of(const Pair& pair) const;
  /// The other pairs that were in exactly the same teams.
  [[nodiscard]] std::vector<Pair> alternatives_to(const Pair& pair) const;

 private:
  void choose_columns(std::vector<Suspect> columns, const Graph& graph);
  void count_pairs(const Graph& graph);
  [[nodiscard]] Cell cell_of(std::size_t row) const;
  [[nodiscard]] const Rows& rows_of(EntityId entity) const;

  bool has_probabilities_;
  double deviation_ = 0;
  std::array<double, sorts_of_pairs> possible_pairs_ = {};
  std::vector<TeamOutcome> outcomes_;               ///< one for each row
  std::vector<std::vector<EntityId>> suspects_of_;  ///< for each row
  std::vector<bool> is_suspect_;                    ///< for each entity
  std::vector<Suspect> columns_;                    ///< in the order of their first entities
  std::vector<PairCells> pairs_;
};

bool holds(const Record& record, const Pair& pair);

}  // namespace sosie::localization
