// The typical value of an attribute is the median of the peers' numbers, or the mode of their other
// values. A value is outlying if it is several median absolute deviations away (Hampel's rule), so
// members that all differ a little are told from one that differs much.
//
// The median is wrong if half of a kind or more are faulty. So it has a rival where something
// speaks for an outlying value: half of the peers have it, or some peer still has its declared
// value and the rival is the declared median or the attribute's default. Runs then decide. Without
// such a sign, one outstanding member is no reason to accuse all the others.

#include "analyses/localization/intervention/typical_values.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "analyses/localization/intervention/shared_runs.hpp"

namespace sosie::localization {
namespace {

/// Values that are spread evenly lie within 2 median absolute deviations.
constexpr double outlying_deviations = 3;

/// The lower or the upper of the middle values.
Word median_of(const ValueColumn& column, std::vector<Word> values, bool upper = false) {
  const auto middle = values.begin() + (std::ssize(values) - (upper ? 0 : 1)) / 2;
  std::ranges::nth_element(values, middle, {}, [&](Word value) { return column.number_of(value); });
  return *middle;
}

/// The values that are not outlying.
struct UsualValues {
  double centre = 0;
  double tolerance = 0;

  [[nodiscard]] bool contain(double number) const {
    return std::fabs(number - centre) <= tolerance;
  }
};

UsualValues usual_around(const ValueColumn& column, const std::vector<Word>& values, Word centre) {
  UsualValues usual{column.number_of(centre)};
  std::vector<double> distances;
  distances.reserve(values.size());
  for (const Word other : values) {
    distances.push_back(std::fabs(column.number_of(other) - usual.centre));
  }
  std::ranges::sort(distances);
  usual.tolerance = outlying_deviations * distances[(distances.size() - 1) / 2];
  // So few peers show no spread, and a small part of the value stands in for it.
  constexpr std::size_t few_peers = 4;
  constexpr double share_of_value = 0.05;
  if (distances.size() <= few_peers) {
    const double number = std::fabs(usual.centre);
    const double size = number < 1 ? std::min(number, 2 * (1 - number)) : number;
    usual.tolerance = std::max(usual.tolerance, share_of_value * size);
  }
  return usual;
}

/// The lower middle value, unless only the upper half lies close together and apart from it.
Word middle_of(const ValueColumn& column) {
  const Word lower = median_of(column, column.values);
  const Word upper = median_of(column, column.values, true);
  const bool is_upper =
      usual_around(column, column.values, lower).contain(column.number_of(upper)) &&
      !usual_around(column, column.values, upper).contain(column.number_of(lower));
  return is_upper ? upper : lower;
}

class TypicalValue {
 public:
  explicit TypicalValue(const ValueColumn& of)
      : column(of), value(of.type->is_number() ? middle_of(of) : of.mode()) {
    if (column.type->is_number()) {
      tolerance_ = usual_around(column, column.values, value).tolerance;
    }
  }

  /// A rival that lay within the spread is a declared value, and faults had widened that spread.
  void adopt(Word rival) {
    if (column.type->is_number() && column.values.size() > 2 && !is_outlying(rival)) {
      tolerance_ = std::min(tolerance_, usual_around(column, column.declared, rival).tolerance);
    }
    value = rival;
  }

  [[nodiscard]] double distance_to(Word other) const {
    return std::fabs(column.number_of(other) - column.number_of(value));
  }
  [[nodiscard]] bool is_outlying(Word other) const { return distance_to(other) > tolerance_; }
  /// From 0 to 1, and comparable between attributes.
  [[nodiscard]] double relative_distance_to(Word other) const {
    return distance_to(other) /
           (std::fabs(column.number_of(other)) + std::fabs(column.number_of(value)));
  }

  [[nodiscard]] std::vector<Word> rivals(const Model& model) const {
    std::vector<Word> rivals = {median_of(column, column.values, true)};
    if (column.type->is_number()) {
      rivals.push_back(median_of(column, column.values));
    }
    std::optional<Word> declared;
    for (std::size_t at = 0; at < column.values.size(); ++at) {
      if (column.values[at] != column.declared[at]) {
        continue;
      }
      if (!declared) {
        declared = median_of(column, column.declared);
        rivals.push_back(*declared);
      }
      if (column.variable && column.values[at] == model.variables[*column.variable].initial) {
        rivals.push_back(column.values[at]);
      }
    }
    // The better of two peers is the typical one, however little they differ.
    std::erase_if(rivals, [&](Word rival) {
      return column.values.size() == 2 ? rival == value : !is_outlying(rival);
    });
    // Faults of different sizes can widen the spread until it holds the declared value.
    if (declared && column.type->is_number() &&
        !usual_around(column, column.declared, *declared).contain(column.number_of(value))) {
      rivals.push_back(*declared);
    }
    std::ranges::sort(rivals);
    rivals.erase(std::unique(rivals.begin(), rivals.end()), rivals.end());
    return rivals;
  }

  const ValueColumn& column;
  Word value;

 private:
  double tolerance_ = 0;
};

void add_value_for_all(const ValueColumn& column, Word value, const Graph& graph, Change& change) {
  for (const EntityId member : column.members) {
    change.values.push_back({graph.entities[member].name, column.slot, value});
  }
}

/// Whether the system does clearly better if all of a kind have the rival, and all else is typical.
bool is_rival_better(const Interventions& interventions, const std::vector<TypicalValue>& all,
                     const TypicalValue& typical, Word rival) {
  std::vector<Change> versions(2);
  for (const TypicalValue& other : all) {
    add_value_for_all(other.column, other.value, interventions.graph, versions.front());
    add_value_for_all(other.column, &other == &typical ? rival : other.value, interventions.graph,
                      versions.back());
  }
  try {
    SharedRuns runs(interventions, all.size() * 2);
    return runs.gains({&versions.back()}, {&versions.front()},
                      runs.least_harm({&versions.front()}));
  } catch (const OutOfRuns&) {
    return false;
  } catch (const VersionFailure&) {
    return false;  // the search finds out whose failure it is
  }
}

}  // namespace

Deviations find_deviations(const Interventions& interventions, const Model& model,
                           const std::vector<ValueColumn>& columns) {
  std::vector<TypicalValue> all;
  for (const ValueColumn& column : columns) {
    if (column.is_varied && !column.has_equal_values()) {
      all.emplace_back(column);
    }
  }
  Deviations deviations;
  std::vector<std::pair<double, Change>> outlying;
  for (TypicalValue& typical : all) {
    for (const Word rival : typical.rivals(model)) {
      if (is_rival_better(interventions, all, typical, rival)) {
        typical.adopt(rival);
      }
    }
    const ValueColumn& column = typical.column;
    for (std::size_t at = 0; at < column.values.size(); ++at) {
      const Word value = column.values[at];
      if (typical.is_outlying(value)) {
        outlying.emplace_back(-typical.relative_distance_to(value),
                              column.change(interventions.graph, at, typical.value));
      } else if (value != typical.value) {
        deviations.slight.push_back(column.change(interventions.graph, at, typical.value));
      }
    }
  }
  std::ranges::sort(outlying, {}, [](const auto& entry) {
    return std::tie(entry.first, entry.second.entities, entry.second.name);
  });
  for (auto& [distance, change] : outlying) {
    deviations.outlying.push_back(std::move(change));
  }
  return deviations;
}

}  // namespace sosie::localization
