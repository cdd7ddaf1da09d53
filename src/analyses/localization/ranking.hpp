#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "analyses/localization/beliefs.hpp"

namespace sosie::localization {

enum class Method : std::uint8_t { bayes, tarantula, ochiai, dstar, op2 };

constexpr std::array<std::string_view, 5> method_names = {"bayes", "tarantula", "ochiai", "dstar",
                                                          "op2"};

constexpr std::string_view name_of(Method method) {
  return method_names.at(static_cast<std::size_t>(method));
}

/// What harms are measured in. If all runs pass or all fail, no harm shows in the probability, so
/// the margin or the time is used.
enum class HarmUnit : std::uint8_t { probability, measure, margin, time };

HarmUnit harm_unit_of(const Spectra& spectra);

/// What only the Bayesian method can say about an entity.
struct Diagnosis {
  /// The posterior probability of a fault. Entities that were always together share theirs equally.
  double probability = 0;
  double harm = 0;
  Range harm_interval = {};
  bool stands_out = false;  ///< in the teams of the search; the findings say who is accused
  std::vector<EntityId> together_with = {};

  /// The probability that it, or one that was always with it, is faulty.
  [[nodiscard]] double shared_probability() const {
    return std::min(1.0, probability * static_cast<double>(1 + together_with.size()));
  }
};

struct Ranked {
  EntityId entity = 0;
  double score = 0;
  std::int64_t teams = 0;  ///< the number of records that include it
  double runs = 0;         ///< the number of runs in those records
  /// Empty for a classic formula, for an entity that was in no team or in all, and if all outcomes
  /// were alike.
  std::optional<Diagnosis> diagnosis = {};
};

/// Ranks all entities, the most suspicious first and those that were never tried last. `known` may
/// hold a thorough assessment of these spectra, which is then not repeated.
std::vector<Ranked> rank(const Spectra& spectra, Method method, double confidence,
                         const Sampling& sampling, std::optional<Assessment> known = {});

/// Restores the order of a ranking whose scores have changed.
void sort_ranking(const Graph& graph, std::vector<Ranked>& ranking);

}  // namespace sosie::localization
