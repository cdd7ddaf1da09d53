#include "localize/posterior.hpp"

#include <algorithm>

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
  constexpr double work_of_chain = 2.5e7;
  const auto sweeps = static_cast<int>(std::clamp(work_of_chain / work, 60.0, 2000.0));
  return {4, sweeps / 2, sweeps};
}

}  // namespace

void for_each_state(const Spectra& spectra, const Design& design, Effort effort,
                    const std::vector<double>& fault_chances, random::Stream stream,
                    const std::function<void(const Chain&)>& visit) {
  const Schedule schedule = schedule_for(design, effort);
  for (int number = 0; number < schedule.chains; ++number) {
    Chain chain(scale_of(spectra), design, fault_chances, random::next(stream));
    for (int sweep = -schedule.warm_up; sweep < schedule.sweeps; ++sweep) {
      chain.sweep();
      if (sweep >= 0) {
        visit(chain);
      }
    }
  }
}

std::vector<Belief> beliefs_of(const Spectra& spectra, const Design& design, Effort effort,
                               random::Stream stream) {
  const Schedule schedule = schedule_for(design, effort);
  const double share = 1.0 / (schedule.chains * schedule.sweeps);
  std::vector<Belief> beliefs(design.suspects.size());
  for_each_state(spectra, design, effort, {}, stream, [&](const Chain& chain) {
    for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
      const Draw& draw = chain.draws()[suspect];
      beliefs[suspect].fault_chance += share * draw.fault_chance;
      beliefs[suspect].damage += share * draw.damage;
      beliefs[suspect].damage_variance += share * draw.squared_damage;
      beliefs[suspect].precision += share * chain.precisions()[suspect];
    }
  });
  for (Belief& belief : beliefs) {
    belief.fault_chance = std::min(belief.fault_chance, 1.0);
    belief.damage_variance = std::max(0.0, belief.damage_variance - belief.damage * belief.damage);
  }
  return beliefs;
}

}  // namespace sosie::localize
