#pragma once

#include <set>

#include "analyses/slicing/criterion.hpp"
#include "engine/engine.hpp"
#include "runs/runner.hpp"

namespace sosie::slicing {

struct SamplePlan {
  Request request;
  std::int64_t runs = 0;
  /// The time at which a run ends if there is no goal to decide.
  std::optional<double> until;
  Execution execution;
};

/// Thrown when a sampled run fails, or the job is interrupted.
struct SamplingStopped : std::exception {
  explicit SamplingStopped(JobEnd how) : end(std::move(how)) {}

  JobEnd end;
};

/// Traces runs in the interpreter. Its results do not depend on the number of threads.
class Sampler {
 public:
  /// `runners` gives the instance class of each constituent. The model and the plan must outlive
  /// the sampler.
  Sampler(const Model& model, const SlicingCriterion& criterion, std::vector<std::uint32_t> runners,
          const SamplePlan& plan);

  /// The union of the data flows in the plan's runs.
  std::set<engine::Flow> collect();
  /// Makes as many fresh runs, and counts those with a flow for which `escapes` holds. Only runs
  /// that had no part in choosing a slice can tell how often it is wrong. The test is called by one
  /// thread at a time.
  std::int64_t count_escapes(const std::function<bool(const engine::Flow&)>& escapes);

  [[nodiscard]] const engine::Origin& origin_of(const engine::Occurrence& occurrence) const {
    return engine_.program().origins[occurrence.origin];
  }

 private:
  void trace(std::int64_t first, const std::function<void(const std::vector<engine::Flow>&)>& take);

  const SamplePlan& plan_;
  std::vector<std::uint32_t> runners_;
  EntityTable entity_table_;
  engine::Engine engine_;
};

}  // namespace sosie::slicing
