#pragma once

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

/// Where all runs pass or all fail, no harm shows in the probability, and a margin stands in.
enum class HarmUnit : std::uint8_t { probability, measure, margin, time };

HarmUnit harm_unit_of(const Spectra& spectra);

/// What only the Bayesian method can say about an entity.
struct Diagnosis {
  /// Entities that were always together share their probability equally.
  double probability = 0;
  double harm = 0;
  Range harm_interval = {};
  bool stands_out = false;
  std::vector<EntityId> together_with = {};
};

struct Ranked {
  EntityId entity = 0;
  double score = 0;
  std::int64_t teams = 0;  ///< the records that have it
  double runs = 0;         ///< in those records
  /// None for an entity that was in no team or in all, or if all outcomes were alike.
  std::optional<Diagnosis> diagnosis = {};
};

/// Every entity, the most suspicious first. Those that were never tried come last. `known` spares
/// the Bayesian method a thorough assessment of these spectra that has been made before.
std::vector<Ranked> rank(const Spectra& spectra, Method method, double confidence,
                         const Sampling& sampling, std::optional<Assessment> known = {});

}  // namespace sosie::localization
