#include "subjects/model/sliced_simulator.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace sosie::subjects {
namespace {

/// The first runs are all whole, since a threshold may be decided by few.
constexpr std::int64_t first_whole_runs = 64;
constexpr std::int64_t runs_per_whole_run = 64;

class AlternatingWorker final : public Worker {
 public:
  AlternatingWorker(std::unique_ptr<Worker> slice, std::unique_ptr<Worker> whole)
      : slice_(std::move(slice)), whole_(std::move(whole)) {}

  RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
    was_whole_ = number < first_whole_runs || number % runs_per_whole_run == 0;
    return (was_whole_ ? whole_ : slice_)->run(number, goals, outcomes);
  }

  [[nodiscard]] Diagnostic failure() const override {
    return (was_whole_ ? whole_ : slice_)->failure();
  }

 private:
  std::unique_ptr<Worker> slice_;
  std::unique_ptr<Worker> whole_;
  bool was_whole_ = false;
};

class Discarder final : public Consumer {
 public:
  explicit Discarder(std::size_t goals) : goals_(goals, true) {}

  [[nodiscard]] GoalSet wanted() const override { return goals_; }
  void take(const RunBatch& /*batch*/) override {}

 private:
  GoalSet goals_;
};

/// Counts the statements of a model, their operators and operands, and its members that act.
/// Slicing only takes away, so a slice of the same size has dropped nothing.
std::int64_t size_of(const Model& model) {
  std::int64_t size = std::ssize(model.events());
  for_each_body(model, [&](const Block& body) {
    for_each_statement(body, [&](const Stmt& statement) {
      ++size;
      for (const Expr& operand : statement.operands) {
        for_each_node(operand, [&](const Expr& /*node*/) { ++size; });
      }
    });
  });
  for (const Group& group : model.groups()) {
    size += static_cast<std::int64_t>(group.size) - std::ranges::count(group.idle, true);
  }
  return size;
}

}  // namespace

SlicedSimulator::SlicedSimulator(const LoadedModel& subject, const SlicedModel& sliced,
                                 const engine::Observation& observation)
    : slice_(sliced.entity_table(), observation, subject.options().executor) {
  if (size_of(sliced.entity_table().model()) == size_of(subject.model())) {
    return;
  }
  try {
    whole_.emplace(subject.entity_table(), observation, subject.options().executor);
  } catch (const InputError& error) {
    warning_ =
        "only the parts that the goals depend on are run, since the whole model cannot be: " +
        error.cause();
  }
}

std::unique_ptr<Worker> SlicedSimulator::start(const Request& request,
                                               const std::atomic<bool>& stop) {
  if (!whole_) {
    return slice_.start(request, stop);
  }
  return std::make_unique<AlternatingWorker>(slice_.start(request, stop),
                                             whole_->start(request, stop));
}

void SlicedSimulator::anticipate(std::int64_t runs, int threads) {
  const std::int64_t whole_runs =
      whole_ ? std::min(runs, first_whole_runs + runs / runs_per_whole_run) : 0;
  slice_.anticipate(runs - whole_runs, threads);
  if (whole_) {
    whole_->anticipate(whole_runs, threads);
  }
}

JobEnd SlicedSimulator::finish_whole_runs(std::int64_t made, std::int64_t end,
                                          const Request& request, Execution execution) {
  const std::int64_t missing = std::min(end, first_whole_runs) - made;
  if (!whole_ || missing <= 0) {
    return {};
  }
  execution.rank_pool = nullptr;
  Discarder discarder(goal_count());
  return run_series(*whole_, request, {made, missing, missing}, discarder, execution);
}

std::optional<double> SlicedSimulator::compile_seconds() const {
  const std::optional<double> of_whole = whole_ ? whole_->compile_seconds() : std::nullopt;
  if (!of_whole) {
    return slice_.compile_seconds();
  }
  return *of_whole + slice_.compile_seconds().value_or(0);
}

}  // namespace sosie::subjects
