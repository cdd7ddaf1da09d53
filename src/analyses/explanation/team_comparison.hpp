#pragma once

#include <functional>
#include <vector>

#include "analyses/explanation/score.hpp"

namespace sosie::explanation {

/// Scores so many runs with this team. They are the same runs for each team, and the one that is
/// explained is not among them.
using TeamScores = std::function<std::vector<Score>(const Team&, std::int64_t runs)>;

/// Tells whether another team is better than the one that was drawn, or has only been luckier.
class TeamComparison {
 public:
  TeamComparison(TeamScores scores_of, Team drawn)
      : scores_of_(std::move(scores_of)), drawn_(std::move(drawn)) {}

  bool is_better(const Team& other);

 private:
  TeamScores scores_of_;
  Team drawn_;
  std::vector<Score> of_drawn_;  ///< empty until they are needed
};

}  // namespace sosie::explanation
