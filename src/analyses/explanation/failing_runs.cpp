#include "analyses/explanation/failing_runs.hpp"

namespace sosie::explanation {
namespace {

class FailureCollector final : public Consumer {
 public:
  FailureCollector(const localization::Objective& objective, const Scan& scan, FailingRuns& found)
      : objective_(objective), scan_(scan), found_(found) {}

  [[nodiscard]] GoalSet wanted() const override { return {wants_more()}; }

  void take(const RunBatch& batch) override {
    for (std::int64_t at = 0; at < batch.complete && wants_more(); ++at) {
      const std::span<const Outcome> outcomes = batch.outcomes_at(at);
      ++found_.runs;
      steps_ += static_cast<double>(outcomes.front().steps);
      if (outcomes.front().cut_off) {
        ++found_.cut_off;
      } else if (score_of(objective_, outcomes).fails()) {
        found_.failing.push_back(batch.first + at);
      }
    }
  }

 private:
  [[nodiscard]] bool wants_more() const {
    return steps_ < scan_.most_steps && (found_.failing.empty() || !scan_.stops_at_first_failure);
  }

  const localization::Objective& objective_;
  const Scan& scan_;
  FailingRuns& found_;
  double steps_ = 0;
};

}  // namespace

FailingRuns find_failing_runs(Simulator& simulator, const Request& request,
                              const localization::Objective& objective, const Scan& scan,
                              const Execution& execution) {
  FailingRuns found;
  FailureCollector collector(objective, scan, found);
  const RunSeries series{scan.first, scan.stops_at_first_failure ? 1 : scan.runs, scan.runs};
  found.end = run_series(simulator, request, series, collector, execution);
  return found;
}

}  // namespace sosie::explanation
