#pragma once

#include <optional>
#include <string>
#include <vector>

#include "subjects/model/localize.hpp"

namespace sosie::report {

enum class Standing : std::uint8_t { accused, unconfirmed, other };

struct MeasuredHarm {
  double value = 0;
  Range interval = {};
};

/// One entity as every output of `localize` shows it.
struct RankingEntry {
  EntityId entity = 0;
  double score = 0;
  Standing standing = Standing::other;
  bool is_tried = false;
  bool is_judged = false;
  bool is_cleared = false;  ///< by interventions, whatever the parts suggest
  std::int64_t teams = 0;
  std::optional<double> runs = {};
  std::optional<double> probability = {};
  std::optional<MeasuredHarm> harm = {};
  std::vector<EntityId> together_with = {};
  std::vector<EntityId> paired_with = {};
  /// How strongly to colour it, from 0 to 1; none if it was not judged.
  std::optional<double> suspicion = {};
};

/// Joins the ranking and the findings. The accused come first, and no score rises down the list.
std::vector<RankingEntry> entries_of(const subjects::LocalizeReport& report);

/// For each entity, the suspicion of its entry.
std::vector<std::optional<double>> suspicions_of(const std::vector<RankingEntry>& entries);
std::string colour_of(std::optional<double> suspicion);

/// Names all the entities. In a long list, consecutive ones are joined, as in `truck[0 to 23]`.
std::string all_names(const Graph& graph, std::vector<EntityId> entities);

}  // namespace sosie::report
