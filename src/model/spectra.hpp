#pragma once

#include <optional>
#include <vector>

#include "model/graph.hpp"

namespace sosie {

/// One observation for fault localization: a team and the outcome of its runs.
struct Record {
  std::vector<EntityId> members;  ///< in ascending order
  double passes = 0;
  double runs = 1;
  /// How well a single run did; higher is better. Runs with the same verdict are ordered by
  /// `margin`, and then by `time_margin`.
  double margin = 0;
  double time_margin = 0;
  /// In records from the field, a number that all records with the same members share. Such records
  /// also share whatever else went with that team, such as its site or its crew, and so are not
  /// independent.
  std::optional<std::uint32_t> team = {};

  [[nodiscard]] double probability() const { return passes / runs; }
};

/// What localization works on, whether it comes from a model or from a file.
struct Spectra {
  enum class Outcomes : std::uint8_t {
    counts,
    probabilities,  ///< `passes` holds the probability, and `runs` is 1
    measures,       ///< `margin` holds the measure, and runs neither pass nor fail
  };

  Graph graph;
  std::vector<Record> records = {};
  Outcomes outcomes = Outcomes::counts;
  bool has_margins = false;
};

/// The format version of the files that `--save-spectra` writes, and the column that holds it.
constexpr int spectra_format = 1;
constexpr const char* spectra_format_column = "sosie_format";

}  // namespace sosie
