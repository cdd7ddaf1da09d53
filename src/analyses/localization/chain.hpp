#pragma once

#include "analyses/localization/prior.hpp"

namespace sosie::localization {

/// A Markov chain whose states are explanations of the records, visited in proportion to how
/// believable they are.
class Chain {
 public:
  /// `fault_chances`, if there are any, replace the prior's for each suspect.
  Chain(std::unique_ptr<Scale> scale, const DesignMatrix& design, std::vector<double> fault_chances,
        random::Stream stream);

  /// Moves every unknown once.
  void sweep();

  /// For each suspect, in the current state.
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
  /// Sets `amounts_` to each row's sum over the group's suspects.
  template <typename Amount>
  void add_up(std::size_t group, const Amount& amount);

  const DesignMatrix& design_;
  std::vector<double> fault_chances_;
  random::Stream stream_;
  std::unique_ptr<Scale> scale_;
  Fit fit_;
  std::vector<Prior> priors_;            ///< of each group
  std::vector<double> typical_effects_;  ///< of each group
  std::vector<bool> has_fixed_count_;    ///< whether all teams have equally many of a group
  std::vector<std::size_t> group_of_;
  std::vector<Draw> draws_;
  std::vector<double> precisions_;
  std::vector<double> amounts_;
  double mean_level_ = 0;
};

}  // namespace sosie::localization
