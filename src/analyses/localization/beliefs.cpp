// Estimates each suspect's posterior probability of a fault, by averaging over the states of the
// Markov chains of chain.cpp. It averages conditional probabilities and not the draws themselves
// (Rao-Blackwellisation), which needs fewer states.
//
// If runs have margins, the posterior is sampled both with and without them. If most links of one
// constituent then seem faulty, they are fixed as typical and the posterior is sampled again, so
// that the constituent itself takes the blame.

#include "analyses/localization/beliefs.hpp"

#include <algorithm>

#include "runs/parallel.hpp"

namespace sosie::localization {
namespace {

/// The prior odds that a given fault does not show in the margins.
constexpr double odds_of_fault_without_margin = 0.03;
/// If this share of a constituent's links of one kind seem faulty, the fault is taken to be in the
/// constituent.
constexpr double fan_share = 0.7;
/// A link with this shortfall counts as faulty whatever its probability, since the model can also
/// explain many weak links by a wide spread.
constexpr double clear_shortfall = 0.3;

std::vector<Belief> sample_beliefs(const Spectra& spectra, const DesignMatrix& design,
                                   const Sampling& sampling) {
  struct Sums {
    double fault_chance = 0;
    double damage = 0;
    double squared_damage = 0;
    double precision = 0;
    double shortfall = 0;

    void add(const Sums& other) {
      fault_chance += other.fault_chance;
      damage += other.damage;
      squared_damage += other.squared_damage;
      precision += other.precision;
      shortfall += other.shortfall;
    }
  };
  const std::size_t count = design.suspects.size();
  std::vector<std::vector<Sums>> of_chains(most_chains, std::vector<Sums>(count));
  const double states =
      for_each_state(spectra, design, {}, sampling, [&](std::size_t number, const Chain& chain) {
        for (std::size_t suspect = 0; suspect < count; ++suspect) {
          const Draw& draw = chain.draws()[suspect];
          of_chains[number][suspect].add({draw.fault_chance, draw.damage, draw.squared_damage,
                                          chain.precisions()[suspect], -draw.deviation});
        }
      });
  std::vector<Belief> beliefs;
  beliefs.reserve(count);
  for (std::size_t suspect = 0; suspect < count; ++suspect) {
    Sums all;
    for (const std::vector<Sums>& sums : of_chains) {
      all.add(sums[suspect]);
    }
    const double damage = all.damage / states;
    beliefs.push_back({std::min(all.fault_chance / states, 1.0), damage,
                       std::max(0.0, all.squared_damage / states - damage * damage),
                       all.precision / states, all.shortfall / states});
  }
  return beliefs;
}

/// A rare failure may not show in the margins, or be outweighed by good ones. So passes and
/// failures are also analysed alone. That result is discounted by low prior odds, and used for the
/// suspects to which it still gives the greater probability of a fault.
std::vector<Belief> sample_with_and_without_margins(const Spectra& spectra,
                                                    const DesignMatrix& design,
                                                    const Sampling& sampling) {
  Spectra verdicts;
  for (const Record& record : spectra.records) {
    verdicts.records.push_back({{}, record.passes, record.runs, 0, 0, record.team});
  }
  if (!spectra.has_margins || !outcomes_vary(verdicts.records)) {
    return sample_beliefs(spectra, design, sampling);
  }
  std::array<std::vector<Belief>, 2> views;
  Sampling each = sampling;
  each.threads = (sampling.threads + 1) / 2;
  in_parallel(views.size(), sampling.threads, [&](std::size_t view) {
    views.at(view) = sample_beliefs(view == 0 ? spectra : verdicts, design, each);
  });
  std::vector<Belief> beliefs = std::move(views[0]);
  auto belief = beliefs.begin();
  for (const Belief& other : views[1]) {
    const double chance = other.fault_chance;
    const double discount =
        odds_of_fault_without_margin / (1 - chance + odds_of_fault_without_margin * chance);
    if (discount * chance > belief->fault_chance) {
      const double damage = discount * other.damage;
      const double squared = discount * (other.damage_variance + other.damage * other.damage);
      *belief = {discount * chance, damage, std::max(0.0, squared - damage * damage),
                 other.precision, belief->shortfall};
    }
    (belief++)->chance_by_verdicts = chance;
  }
  return beliefs;
}

/// Excuses the links of a constituent if most of them seem faulty, and returns whether any were. A
/// faulty relay does harm through each of its links, so if their number varies from team to team,
/// the links would fit the data better than the relay does.
bool excuse_fans(const std::vector<Belief>& beliefs, DesignMatrix& design) {
  bool excused_any = false;
  for (const Suspect& end : design.suspects) {
    for (const std::vector<std::size_t>& links : end.fans) {
      double faults = 0;
      for (const std::size_t link : links) {
        faults += beliefs[link].shortfall > clear_shortfall ? 1 : beliefs[link].fault_chance;
      }
      if (faults >= fan_share * static_cast<double>(links.size())) {
        std::ranges::for_each(links,
                              [&](std::size_t link) { design.suspects[link].is_excused = true; });
        excused_any = true;
      }
    }
  }
  return excused_any;
}

}  // namespace

std::optional<Assessment> assess(const Spectra& spectra, const Sampling& sampling) {
  DesignMatrix design = design_of(spectra);
  if (design.suspects.empty() || !outcomes_vary(spectra.records)) {
    return std::nullopt;
  }
  std::vector<Belief> beliefs = sample_with_and_without_margins(spectra, design, sampling);
  if (excuse_fans(beliefs, design)) {
    beliefs = sample_with_and_without_margins(spectra, design, sampling);
  }
  return Assessment{std::move(design), std::move(beliefs)};
}

}  // namespace sosie::localization
