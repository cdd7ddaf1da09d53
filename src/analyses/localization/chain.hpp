#pragma once

#include "analyses/localization/prior.hpp"

namespace sosie::localization {

/// A Markov chain that samples the posterior of the suspects' effects, given the records.
class Chain {
 public:
  /// If `fault_chances` is not empty, it gives each suspect's prior probability of a fault, in
  /// place of the rate that is learned for its kind.
  Chain(std::unique_ptr<Scale> scale, const DesignMatrix& design, std::vector<double> fault_chances,
        random::Stream stream);

  /// Updates every parameter at least once.
  void sweep();

  /// Each suspect's draw in the current state.
  [[nodiscard]] const std::vector<Draw>& draws() const { return draws_; }
  /// For each suspect, how precisely its own teams measure its effect.
  [[nodiscard]] const std::vector<double>& precisions() const { return precisions_; }
  /// For each suspect, what an otherwise faultless team loses by having it in place of a typical
  /// peer: a probability, or an amount of the measure.
  [[nodiscard]] std::vector<double> harms() const;

 private:
  [[nodiscard]] Prior prior_of(std::size_t suspect) const;
  void redraw_suspects(std::size_t group);
  void redraw_spread(std::size_t group);
  void shift_group(std::size_t group);
  void recentre_group(std::size_t group);
  void respread_group(std::size_t group);
  [[nodiscard]] double log_density_of_members(std::size_t group, double centre) const;
  void trade_with_links(std::size_t end, const std::vector<std::size_t>& links);
  void try_swap(std::size_t first, std::size_t second);
  /// Sets each row of `amounts_` to the sum of `amount` over the group's suspects in that row.
  template <typename Amount>
  void add_up(std::size_t group, const Amount& amount);

  const DesignMatrix& design_;
  std::vector<double> fault_chances_;
  random::Stream stream_;
  std::unique_ptr<Scale> scale_;
  Fit fit_;
  std::vector<Prior> priors_;            ///< one for each group
  std::vector<double> typical_effects_;  ///< one for each group
  std::vector<bool> has_fixed_count_;    ///< whether all teams have equally many of a group
  std::vector<std::size_t> group_of_;
  std::vector<Draw> draws_;
  std::vector<double> precisions_;
  std::vector<double> amounts_;
  double mean_level_ = 0;
};

}  // namespace sosie::localization
