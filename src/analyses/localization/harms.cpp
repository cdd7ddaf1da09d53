// Estimates how much each suspect costs a team, as a posterior mean with an equal-tailed credible
// interval.
//
// Margins show best who is faulty. But a fault seldom shifts all margins equally, so a probability
// that is derived from them is biased by more than its interval is wide. The posterior is therefore
// sampled again from passes and failures alone, and the margins only set each suspect's prior
// probability of a fault.

#include "analyses/localization/harms.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace sosie::localization {
namespace {

Harm summarise(std::vector<double>& harms, double confidence) {
  std::ranges::sort(harms);
  const auto count = static_cast<double>(harms.size());
  // Rounded down, so that a short chain errs on the wide side.
  const auto outside =
      static_cast<std::size_t>(std::max(0.0, (count + 1) * (1 - confidence) / 2 - 1));
  return {std::accumulate(harms.begin(), harms.end(), 0.0) / count,
          {harms[outside], harms[harms.size() - 1 - outside]}};
}

template <typename Part>
bool varies(const std::vector<Record>& records, Part part) {
  return std::ranges::any_of(
      records, [&](const Record& record) { return record.*part != records.front().*part; });
}

/// Selects the records to measure harms in. The harms of two faults are seldom additive, so records
/// with several accused members are left out, as long as enough others remain.
std::vector<bool> find_usable_rows(const DesignMatrix& design, const std::vector<Belief>& beliefs) {
  std::vector<const Rows*> accused;
  std::vector<int> faults(design.row_count);
  for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
    if (beliefs[suspect].fault_chance >= accusing_probability &&
        !design.suspects[suspect].entities.empty()) {
      for (const std::uint32_t row : *accused.emplace_back(&design.suspects[suspect].rows)) {
        ++faults[row];
      }
    }
  }
  constexpr std::ptrdiff_t enough = 20;
  const bool has_sound_teams = std::ranges::count(faults, 0) >= enough;
  std::vector<bool> is_usable(design.row_count);
  for (std::size_t row = 0; row < faults.size(); ++row) {
    is_usable[row] = faults[row] <= 1 || !has_sound_teams;
  }
  for (const Rows* rows : accused) {
    if (std::ranges::count_if(*rows, [&](std::uint32_t row) { return faults[row] == 1; }) <
        enough) {
      std::ranges::for_each(*rows, [&](std::uint32_t row) { is_usable[row] = true; });
    }
  }
  return is_usable;
}

/// Records that hold only the outcome in which harm is measured. Their members are in `design`.
struct Measurements {
  Spectra spectra;
  DesignMatrix design;
};

Measurements measurements_of(const Spectra& spectra, const DesignMatrix& design,
                             const std::vector<bool>& is_usable) {
  const HarmUnit unit = harm_unit_of(spectra);
  Measurements kept{
      {.graph = {},
       .outcomes = unit == HarmUnit::probability ? spectra.outcomes : Spectra::Outcomes::measures},
      design};
  Rows new_rows;
  for (const Record& record : spectra.records) {
    new_rows.push_back(static_cast<std::uint32_t>(kept.spectra.records.size()));
    if (!is_usable[new_rows.size() - 1]) {
      continue;
    }
    const double margin = unit == HarmUnit::time ? record.time_margin : record.margin;
    kept.spectra.records.push_back({{},
                                    record.passes,
                                    record.runs,
                                    unit == HarmUnit::probability ? 0 : margin,
                                    0,
                                    record.team});
  }
  kept.design.row_count = kept.spectra.records.size();
  for (Suspect& suspect : kept.design.suspects) {
    std::erase_if(suspect.rows, [&](std::uint32_t row) { return !is_usable[row]; });
    std::ranges::transform(suspect.rows, suspect.rows.begin(),
                           [&](std::uint32_t row) { return new_rows[row]; });
  }
  return kept;
}

}  // namespace

HarmUnit harm_unit_of(const Spectra& spectra) {
  if (spectra.outcomes == Spectra::Outcomes::measures) {
    return HarmUnit::measure;
  }
  if (!spectra.has_margins || varies(spectra.records, &Record::passes)) {
    return HarmUnit::probability;
  }
  if (varies(spectra.records, &Record::margin)) {
    return HarmUnit::margin;
  }
  return varies(spectra.records, &Record::time_margin) ? HarmUnit::time : HarmUnit::probability;
}

std::vector<Harm> harms_of(const Spectra& spectra, const DesignMatrix& design,
                           const std::vector<Belief>& beliefs, double confidence,
                           const Sampling& sampling) {
  Measurements measured = measurements_of(spectra, design, find_usable_rows(design, beliefs));
  if (!outcomes_vary(measured.spectra.records)) {
    measured = measurements_of(spectra, design, std::vector(design.row_count, true));
  }
  // The prior stays below 1, since a fault may lower the margin without changing the verdict.
  constexpr double most_chance = 0.9;
  std::vector<double> fault_chances;
  if (spectra.has_margins && harm_unit_of(spectra) == HarmUnit::probability) {
    for (const Belief& belief : beliefs) {
      fault_chances.push_back(std::min(belief.fault_chance, most_chance));
    }
  }
  // The sampled harms, indexed by chain, state and suspect.
  std::vector<std::vector<std::vector<double>>> drawn(most_chains);
  for_each_state(
      measured.spectra, measured.design, fault_chances, sampling,
      [&](std::size_t number, const Chain& chain) { drawn[number].push_back(chain.harms()); });
  std::vector<Harm> harms;
  harms.reserve(beliefs.size());
  for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
    std::vector<double> sample;
    for (const std::vector<double>& state : std::views::join(drawn)) {
      sample.push_back(state[suspect]);
    }
    harms.push_back(summarise(sample, confidence));
  }
  return harms;
}

}  // namespace sosie::localization
