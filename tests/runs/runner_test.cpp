#include "runs/runner.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <thread>

namespace sosie {
namespace {

/// A run's outcome is its number. Some runs dawdle, so that batches finish out of order.
class FakeSimulator final : public Simulator {
 public:
  std::function<bool(std::int64_t, const GoalSet&)> fails = [](std::int64_t, const GoalSet&) {
    return false;
  };

  [[nodiscard]] std::size_t goal_count() const override { return 2; }
  [[nodiscard]] Range support(std::size_t /*goal*/) const override { return {}; }
  void anticipate(std::int64_t /*runs*/, int /*threads*/) override {}
  std::unique_ptr<Worker> start(const Request& /*request*/,
                                const std::atomic<bool>& /*stop*/) override {
    return std::make_unique<FakeWorker>(*this);
  }

 private:
  class FakeWorker final : public Worker {
   public:
    explicit FakeWorker(FakeSimulator& owner) : owner_(owner) {}

    RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
      if (number % 997 == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
      }
      outcomes[0].value = static_cast<double>(number);
      return owner_.fails(number, goals) ? RunEnd::failed : RunEnd::complete;
    }

    [[nodiscard]] Diagnostic failure() const override { return "broken"; }

   private:
    FakeSimulator& owner_;
  };
};

/// Wants its two goals for so many runs each.
class Recorder final : public Consumer {
 public:
  Recorder(std::size_t first, std::size_t second) : first_(first), second_(second) {}

  [[nodiscard]] GoalSet wanted() const override {
    return {values.size() < first_, values.size() < second_};
  }

  void take(const RunBatch& batch) override {
    for (std::int64_t at = 0; at < batch.complete && values.size() < std::max(first_, second_);
         ++at) {
      values.push_back(batch.outcomes_at(at)[0].value);
    }
  }

  std::vector<double> values;

 private:
  std::size_t first_;
  std::size_t second_;
};

std::vector<double> numbers_below(std::size_t end) {
  std::vector<double> numbers(end);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

class Runner : public testing::TestWithParam<int> {
 protected:
  JobEnd run(Consumer& consumer, const std::atomic<bool>* interrupt = nullptr) {
    return run_series(simulator, {}, {0, 0, limits::count}, consumer, {GetParam(), interrupt});
  }

  FakeSimulator simulator;
};

TEST_P(Runner, FoldsInOrderAndIgnoresRunsPastTheStop) {
  simulator.fails = [](std::int64_t run, const GoalSet&) { return run >= 20'000; };
  Recorder recorder(20'000, 5);
  EXPECT_FALSE(run(recorder).failure);
  EXPECT_EQ(recorder.values, numbers_below(20'000));
}

TEST_P(Runner, ReportsTheLowestFailingRun) {
  simulator.fails = [](std::int64_t run, const GoalSet&) { return run >= 1994; };
  Recorder recorder(20'000, 20'000);
  const RunFailure failure = run(recorder).failure.value();
  EXPECT_EQ(failure.run, 1994);
  EXPECT_EQ(failure.diagnostic.cause, "broken");
  EXPECT_EQ(recorder.values, numbers_below(1994));
}

TEST_P(Runner, IgnoresAFailureThatOnlyAFinishedGoalWouldHaveMet) {
  simulator.fails = [](std::int64_t run, const GoalSet& goals) { return goals[1] && run >= 1000; };
  Recorder recorder(5000, 1000);
  EXPECT_FALSE(run(recorder).failure);
  EXPECT_EQ(recorder.values, numbers_below(5000));
}

TEST_P(Runner, StopsWhenInterrupted) {
  const std::atomic<bool> interrupt = true;
  Recorder recorder(limits::count, 0);
  EXPECT_TRUE(run(recorder, &interrupt).interrupted);
  EXPECT_EQ(recorder.values, numbers_below(recorder.values.size()));
}

TEST_P(Runner, PassesOnAnException) {
  simulator.fails = [](std::int64_t, const GoalSet&) -> bool { throw std::bad_alloc(); };
  Recorder recorder(10, 10);
  EXPECT_THROW(run(recorder), std::bad_alloc);
}

INSTANTIATE_TEST_SUITE_P(Threads, Runner, testing::Values(1, 2, 7));

}  // namespace
}  // namespace sosie
