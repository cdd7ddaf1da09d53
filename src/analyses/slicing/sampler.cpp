#include "analyses/slicing/sampler.hpp"

#include <algorithm>
#include <mutex>

#include "runs/parallel.hpp"
#include "support/interrupted.hpp"

namespace sosie::slicing {

Sampler::Sampler(const Model& model, const SlicingCriterion& criterion,
                 std::vector<std::uint32_t> runners, const SamplePlan& plan)
    : plan_(plan),
      runners_(std::move(runners)),
      entity_table_(model),
      engine_(entity_table_,
              {.goals = criterion.goals,
               .until = plan.until,
               .is_traced = true,
               .inspected = criterion.values},
              engine::Executor::interpret) {}

void Sampler::trace(std::int64_t first,
                    const std::function<void(const std::vector<engine::Flow>&)>& take) {
  const Execution& execution = plan_.execution;
  const std::atomic<bool>& stop = or_never(execution.interrupt);
  const GoalSet goals(engine_.goal_count(), true);
  std::mutex mutex;
  JobEnd end;
  std::int64_t finished = first;
  // Runs are claimed in order, so all before a failed one are made.
  std::atomic<std::int64_t> next = first;
  const std::int64_t beyond = first + plan_.runs;

  const auto work = [&](std::size_t thread) {
    engine::Tracer tracer(engine_.program(), runners_);
    const std::unique_ptr<Worker> worker = engine_.start_traced(plan_.request, stop, tracer);
    std::vector<Outcome> outcomes(goals.size());
    for (std::int64_t run = next++; run < beyond && !stop; run = next++) {
      const RunEnd how = worker->run(run, goals, outcomes);
      const std::lock_guard lock(mutex);
      if (how == RunEnd::failed && (!end.failure || run < end.failure->run)) {
        end.failure = {run, worker->failure(), goals};
        next = beyond;
      }
      take(tracer.flows());
      ++finished;
      if (thread == 0 && execution.on_progress) {
        execution.on_progress(finished);
      }
    }
  };
  const std::int64_t threads = std::min<std::int64_t>(execution.threads, plan_.runs);
  in_parallel(static_cast<std::size_t>(threads), execution.threads, work);
  end.interrupted = stop;
  if (end.failure || end.interrupted) {
    throw SamplingStopped(std::move(end));
  }
}

std::set<engine::Flow> Sampler::collect() {
  std::set<engine::Flow> all;
  trace(0, [&](const std::vector<engine::Flow>& flows) { all.insert(flows.begin(), flows.end()); });
  return all;
}

std::int64_t Sampler::count_escapes(const std::function<bool(const engine::Flow&)>& escapes) {
  std::int64_t count = 0;
  trace(plan_.runs, [&](const std::vector<engine::Flow>& flows) {
    count += std::ranges::any_of(flows, escapes) ? 1 : 0;
  });
  return count;
}

}  // namespace sosie::slicing
