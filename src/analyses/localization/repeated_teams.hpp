#pragma once

#include "analyses/localization/scale.hpp"

/// The records of one team in the field are not independent: a team that does badly for a reason
/// of its own does so in all of them. Taken one by one, they would pass for proof against its
/// members.
namespace sosie::localization {

/// Makes one record of those of each team, which has a deviation of its own on the counted scale.
/// Single runs stay as they are if they have margins, or if most teams have only one.
void pool_repeated_teams(Spectra& spectra);

struct Normal {
  double mean = 0;
  double deviation = 1;
};

/// For single runs. A share of a performance's variance, the intraclass correlation, is common to
/// the runs of a team. The whole stays 1, so a team with one run is as it would be without this.
class RepeatedTeams {
 public:
  explicit RepeatedTeams(const std::vector<Record>& records);

  /// Draws each team's common part, and gives each run's distribution with that. Empty if no team
  /// is repeated.
  std::vector<Normal> draw_priors(const std::vector<double>& levels,
                                  const std::vector<double>& performances,
                                  random::Stream& stream) const;
  /// And sets the weights, so that a team's runs together count as much as their mean tells.
  void redraw_correlation(const std::vector<double>& levels, Performances& performances,
                          random::Stream& stream);

 private:
  std::vector<std::vector<std::size_t>> teams_;  ///< the rows of each that has several
  double correlation_ = 0.2;
};

}  // namespace sosie::localization
