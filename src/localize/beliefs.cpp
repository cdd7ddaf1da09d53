#include "localize/beliefs.hpp"

#include <algorithm>

namespace sosie::localize {

std::vector<Belief> beliefs_of(const Spectra& spectra, const Design& design,
                               const Sampling& sampling) {
  struct Sums {
    double fault_chance = 0;
    double damage = 0;
    double squared_damage = 0;
    double precision = 0;

    void add(const Sums& other) {
      fault_chance += other.fault_chance;
      damage += other.damage;
      squared_damage += other.squared_damage;
      precision += other.precision;
    }
  };
  const std::size_t count = design.suspects.size();
  std::vector<std::vector<Sums>> of_chains(most_chains, std::vector<Sums>(count));
  const double states =
      for_each_state(spectra, design, {}, sampling, [&](std::size_t number, const Chain& chain) {
        for (std::size_t suspect = 0; suspect < count; ++suspect) {
          const Draw& draw = chain.draws()[suspect];
          of_chains[number][suspect].add(
              {draw.fault_chance, draw.damage, draw.squared_damage, chain.precisions()[suspect]});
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
                       all.precision / states});
  }
  return beliefs;
}

}  // namespace sosie::localize
