// A dynamic slice keeps the flows of data that sampled runs have shown. Each thread traces its own
// runs and hands over their flows. Those are only united or counted, so their order does not
// matter.

#include "analyses/slicing/sampler.hpp"

#include <algorithm>
#include <mutex>

#include "support/interrupted.hpp"

namespace sosie::slicing {
namespace {

using TakeFlows = std::function<void(const std::vector<engine::Flow>&)>;

/// Lets `run_series` make traced runs. To it there is one goal, without an outcome, while each run
/// goes on for all goals of the engine, which may have none.
class TracingSimulator final : public Simulator {
 public:
  TracingSimulator(engine::Engine& engine, const std::vector<std::uint32_t>& runners,
                   const TakeFlows& take)
      : engine_(engine), runners_(runners), take_(take) {}

  [[nodiscard]] std::size_t goal_count() const override { return 1; }
  [[nodiscard]] Range support(std::size_t /*goal*/) const override { return {}; }
  void anticipate(std::int64_t /*runs*/, int /*threads*/) override {}
  std::unique_ptr<Worker> start(const Request& request, const std::atomic<bool>& stop) override {
    return std::make_unique<TracingWorker>(*this, request, stop);
  }

 private:
  class TracingWorker final : public Worker {
   public:
    TracingWorker(TracingSimulator& owner, const Request& request, const std::atomic<bool>& stop)
        : owner_(owner),
          tracer_(owner.engine_.program(), owner.runners_),
          traced_(owner.engine_.start_traced(request, stop, tracer_)),
          goals_(owner.engine_.goal_count(), true),
          outcomes_(goals_.size()) {}

    RunEnd run(std::int64_t number, const GoalSet& /*goals*/,
               std::span<Outcome> /*outcomes*/) override {
      const RunEnd end = traced_->run(number, goals_, outcomes_);
      const std::scoped_lock lock(owner_.mutex_);
      owner_.take_(tracer_.flows());
      return end;
    }

    [[nodiscard]] Diagnostic failure() const override { return traced_->failure(); }

   private:
    TracingSimulator& owner_;
    engine::Tracer tracer_;
    std::unique_ptr<Worker> traced_;
    GoalSet goals_;
    std::vector<Outcome> outcomes_;
  };

  engine::Engine& engine_;
  const std::vector<std::uint32_t>& runners_;
  const TakeFlows& take_;
  std::mutex mutex_;
};

/// Asks for every run of a series, and ignores the outcomes.
class AllRuns final : public Consumer {
 public:
  [[nodiscard]] GoalSet wanted() const override { return {true}; }
  void take(const RunBatch& /*batch*/) override {}
};

}  // namespace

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

void Sampler::trace(std::int64_t first, const TakeFlows& take) {
  const Execution& given = plan_.execution;
  // Flows do not travel between ranks, so all runs are made on this one.
  Execution execution{given.threads, given.interrupt};
  if (given.on_progress) {
    execution.on_progress = [&](std::int64_t runs) { given.on_progress(first + runs); };
  }
  TracingSimulator simulator(engine_, runners_, take);
  AllRuns consumer;
  JobEnd end =
      run_series(simulator, plan_.request, {first, plan_.runs, plan_.runs}, consumer, execution);
  end.interrupted = or_never(given.interrupt);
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
