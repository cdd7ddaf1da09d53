#pragma once

#include "analyses/localization/scale.hpp"

/// Records of the same team in field data are not independent: a team that does badly for a reason
/// of its own does so in all of them. Treating them as independent would overstate the evidence
/// against its members.
namespace sosie::localization {

/// Merges the records of each team into one, to which the counted scale gives a random effect.
/// Single runs stay as they are if they have margins, or if there are fewer than two for a team on
/// average.
void pool_repeated_teams(Spectra& spectra);

struct Normal {
  double mean = 0;
  double deviation = 1;
};

/// A random effect for teams with several single runs. A share of a performance's variance, the
/// intraclass correlation, is common to the runs of a team. The total variance stays 1, so a team
/// with one run is not affected.
class RepeatedTeams {
 public:
  explicit RepeatedTeams(const std::vector<Record>& records);

  /// Draws each team's random effect, and returns the distribution of each run's performance given
  /// that effect. The result is empty if no team is repeated.
  std::vector<Normal> draw_priors(const std::vector<double>& levels,
                                  const std::vector<double>& performances,
                                  random::Stream& stream) const;
  /// Redraws the correlation, and sets the weight of each run to the inverse of its team's design
  /// effect.
  void redraw_correlation(const std::vector<double>& levels, Performances& performances,
                          random::Stream& stream);

 private:
  std::vector<std::vector<std::size_t>> teams_;  ///< the rows of each team that has several
  double correlation_ = 0.2;
};

}  // namespace sosie::localization
