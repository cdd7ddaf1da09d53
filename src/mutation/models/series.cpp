#include "mutation/models/series.hpp"

#include <algorithm>
#include <cmath>

namespace sosie::mutation {

Series run_series(Simulator& simulator, const Request& request, std::int64_t runs,
                  const Samples* original, Session& session) {
  const std::size_t goals = simulator.goal_count();
  std::vector<bool> may_be_cut_off(goals, true);
  for (std::size_t goal = 0; original != nullptr && goal < goals; ++goal) {
    may_be_cut_off[goal] =
        std::ranges::any_of((*original)[goal], [](double value) { return std::isnan(value); });
  }
  const std::unique_ptr<Worker> worker = simulator.start(request, session.interrupt());
  const GoalSet all(goals, true);
  std::vector<Outcome> outcomes(goals);
  Series series{.samples = Samples(goals)};
  std::int64_t steps = 0;
  for (std::int64_t run = 0; run < runs && series.end == Series::End::complete; ++run) {
    series.run = run;
    const RunEnd end = session.is_stopping() ? RunEnd::abandoned : worker->run(run, all, outcomes);
    if (end != RunEnd::complete) {
      series.end = end == RunEnd::failed ? Series::End::failed : Series::End::stopped;
      series.message = end == RunEnd::failed ? worker->failure() : "";
      break;
    }
    steps += std::ranges::max(outcomes, {}, &Outcome::steps).steps;
    for (std::size_t goal = 0; goal < goals; ++goal) {
      series.samples[goal].push_back(outcomes[goal].cut_off ? std::nan("") : outcomes[goal].value);
      if (outcomes[goal].cut_off && !may_be_cut_off[goal]) {
        series.end = Series::End::cut_off;
      }
    }
  }
  session.steps += steps;
  return series;
}

Trial compare(const Samples& original, const Samples& mutant, const Criterion& criterion) {
  Trial trial{.end = Trial::End::compared};
  for (std::size_t goal = 0; goal < original.size(); ++goal) {
    std::vector<double> before;
    std::vector<double> after;
    for (std::size_t run = 0; run < original[goal].size(); ++run) {
      if (!std::isnan(original[goal][run]) && !std::isnan(mutant[goal][run])) {
        before.push_back(original[goal][run]);
        after.push_back(mutant[goal][run]);
      }
    }
    trial.has_acted |= before != after;
    trial.comparisons.push_back(criterion.compare(before, after));
  }
  return trial;
}

}  // namespace sosie::mutation
