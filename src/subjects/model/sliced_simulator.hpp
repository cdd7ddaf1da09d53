#pragma once

#include "runs/runner.hpp"
#include "subjects/model/sliced_model.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// Makes most runs in a subject's slice, and a small share in the whole model, so that a common
/// fault in the dropped parts still comes to light. A run has the same outcome in both, and its
/// number alone says where it is made.
class SlicedSimulator final : public Simulator {
 public:
  /// Both subjects must outlive it. Throws `InputError` if the slice is over a limit.
  SlicedSimulator(const LoadedModel& subject, const SlicedModel& sliced,
                  const engine::Observation& observation);

  [[nodiscard]] std::size_t goal_count() const override { return slice_.goal_count(); }
  [[nodiscard]] Range support(std::size_t goal) const override { return slice_.support(goal); }
  std::unique_ptr<Worker> start(const Request& request, const std::atomic<bool>& stop) override;
  void anticipate(std::int64_t runs, int threads) override;

  /// Makes those of the first whole runs that a job has left out by stopping early, at most up to
  /// `end`, just to see whether one fails.
  JobEnd finish_whole_runs(std::int64_t made, std::int64_t end, const Request& request,
                           Execution execution);

  /// Empty if nothing was compiled.
  [[nodiscard]] std::optional<double> compile_seconds() const;
  /// Says why no run can be made in the whole model, if that is so.
  [[nodiscard]] const std::optional<Diagnostic>& warning() const { return warning_; }

 private:
  engine::Engine slice_;
  /// None if the slice drops nothing.
  std::optional<engine::Engine> whole_;
  std::optional<Diagnostic> warning_;
};

}  // namespace sosie::subjects
