// A sign test on paired runs. Each member has random streams of its own, so a team with another
// member makes another run, and that often passes even if the two members are alike. Only a member
// that makes the team worse in other runs too explains anything.

#include "analyses/explanation/team_comparison.hpp"

#include <cmath>

namespace sosie::explanation {
namespace {

constexpr std::int64_t paired_team_runs = 100;
/// Of teams that are alike, about one in a thousand wins by this many standard deviations.
constexpr double least_deviations = 3;

}  // namespace

bool TeamComparison::is_better(const Team& other) {
  if (of_drawn_.empty()) {
    of_drawn_ = scores_of_(drawn_, paired_team_runs);
  }
  const std::vector<Score> of_other = scores_of_(other, paired_team_runs);
  double wins = 0;
  double defeats = 0;
  for (std::size_t run = 0; run < of_other.size(); ++run) {
    wins += of_other[run].is_better_than(of_drawn_[run]) ? 1 : 0;
    defeats += of_drawn_[run].is_better_than(of_other[run]) ? 1 : 0;
  }
  return wins - defeats > least_deviations * std::sqrt(wins + defeats);
}

}  // namespace sosie::explanation
