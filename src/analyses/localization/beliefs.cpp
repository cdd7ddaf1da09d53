#include "analyses/localization/beliefs.hpp"

#include <algorithm>

#include "runs/parallel.hpp"

namespace sosie::localization {
namespace {

/// The odds that margins say nothing about a given fault.
constexpr double odds_of_blind_margins = 0.03;
/// If this share of a constituent's links of one kind seem faulty, it is the constituent.
constexpr double fan_share = 0.7;
/// Many weak links can also pass for a wide spread, and then none is called faulty.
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

/// A rare crash can hide among ordinary margins, or behind good ones. So the verdicts get a hearing
/// of their own, at long odds.
std::vector<Belief> sample_both_views(const Spectra& spectra, const DesignMatrix& design,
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
    const double discount = odds_of_blind_margins / (1 - chance + odds_of_blind_margins * chance);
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

/// A constituent that only passes things on does harm through each link that it has, and if their
/// number varies from team to team, the links fit better than it does. Returns whether any were
/// excused.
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
  std::vector<Belief> beliefs = sample_both_views(spectra, design, sampling);
  if (excuse_fans(beliefs, design)) {
    beliefs = sample_both_views(spectra, design, sampling);
  }
  return Assessment{std::move(design), std::move(beliefs)};
}

}  // namespace sosie::localization
