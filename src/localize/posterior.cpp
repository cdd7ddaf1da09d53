#include "localize/posterior.hpp"

#include <algorithm>
#include <numeric>

#include "localize/chain.hpp"

namespace sosie::localize {
namespace {

struct Schedule {
  int chains = 1;
  int warm_up = 0;
  int sweeps = 0;
};

/// Small tables get long chains, since those are cheap and their explanations are many.
Schedule schedule_for(const Design& design, Effort effort) {
  if (effort == Effort::quick) {
    return {1, 15, 30};
  }
  // In about a nanosecond each.
  double work = 2e4 + 60 * static_cast<double>(design.row_count);
  for (const Suspect& suspect : design.suspects) {
    work += 300 + 4 * static_cast<double>(suspect.rows.size());
  }
  constexpr double work_of_chain = 4e7;
  const auto sweeps = static_cast<int>(std::clamp(work_of_chain / work, 60.0, 2000.0));
  return {4, sweeps / 2, sweeps};
}

void summarise_harm(std::vector<float>& harms, double confidence, Belief& belief) {
  std::ranges::sort(harms);
  const auto count = static_cast<double>(harms.size());
  // Rounded down, so that a short chain errs on the wide side.
  const auto outside =
      static_cast<std::size_t>(std::max(0.0, (count + 1) * (1 - confidence) / 2 - 1));
  belief.harm = std::accumulate(harms.begin(), harms.end(), 0.0) / count;
  belief.harm_interval = {harms[outside], harms[harms.size() - 1 - outside]};
}

}  // namespace

std::vector<Belief> posterior_of(const Spectra& spectra, const Design& design, Effort effort,
                                 double confidence, random::Stream stream) {
  const Schedule schedule = schedule_for(design, effort);
  const double share = 1.0 / (schedule.chains * schedule.sweeps);
  std::vector<Belief> beliefs(design.suspects.size());
  std::vector<std::vector<float>> harms(effort == Effort::thorough ? beliefs.size() : 0);
  for (int number = 0; number < schedule.chains; ++number) {
    Chain chain(spectra, design, random::next(stream));
    for (int sweep = 0; sweep < schedule.warm_up; ++sweep) {
      chain.sweep();
    }
    for (int sweep = 0; sweep < schedule.sweeps; ++sweep) {
      chain.sweep();
      for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
        const Draw& draw = chain.draws()[suspect];
        beliefs[suspect].fault_chance += share * draw.fault_chance;
        beliefs[suspect].damage += share * draw.damage;
        beliefs[suspect].damage_variance += share * draw.squared_damage;
        beliefs[suspect].precision += share * chain.precisions()[suspect];
      }
      const std::vector<double> drawn = harms.empty() ? std::vector<double>() : chain.harms();
      for (std::size_t suspect = 0; suspect < drawn.size(); ++suspect) {
        harms[suspect].push_back(static_cast<float>(drawn[suspect]));
      }
    }
  }
  for (Belief& belief : beliefs) {
    belief.fault_chance = std::min(belief.fault_chance, 1.0);
    belief.damage_variance = std::max(0.0, belief.damage_variance - belief.damage * belief.damage);
  }
  for (std::size_t suspect = 0; suspect < harms.size(); ++suspect) {
    summarise_harm(harms[suspect], confidence, beliefs[suspect]);
  }
  return beliefs;
}

}  // namespace sosie::localize
