#include "runs/run_loop.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sosie {
namespace {

using testing::ElementsAre;

/// Goal `g` of run `n` has the outcome 10 n + g. Run 7 fails, and run 17 is abandoned. Runs 21 to
/// 23 are made ahead, and have the negative of that.
class NumberingSimulator final : public Simulator {
 public:
  [[nodiscard]] std::size_t goal_count() const override { return 2; }
  [[nodiscard]] Range support(std::size_t /*goal*/) const override { return {}; }
  void anticipate(std::int64_t /*runs*/, int /*threads*/) override {}
  std::unique_ptr<Worker> start(const Request& /*request*/,
                                const std::atomic<bool>& /*stop*/) override {
    return std::make_unique<NumberingWorker>();
  }

 private:
  class NumberingWorker final : public Worker {
   public:
    RunEnd run(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) override {
      for (std::size_t goal = 0; goal < goals.size(); ++goal) {
        if (goals[goal]) {
          outcomes[goal].value = 10 * static_cast<double>(number) + static_cast<double>(goal);
        }
      }
      if (number == 7) {
        return RunEnd::failed;
      }
      return number == 17 ? RunEnd::abandoned : RunEnd::complete;
    }
    [[nodiscard]] Diagnostic failure() const override { return Diagnostic("broken"); }

    std::span<const Outcome> made_ahead(std::int64_t first) override {
      return first == 21 ? std::span(ahead_) : std::span<const Outcome>();
    }

   private:
    const std::vector<Outcome> ahead_ = {{-210}, {-211}, {-220}, {-221}, {-230}, {-231}};
  };
};

class LoopOverRuns : public testing::Test {
 protected:
  /// Notes the outcomes of the second goal, and calls `goes_on` after each run.
  JobEnd make(
      std::int64_t first, std::int64_t count,
      const std::function<bool(std::int64_t)>& goes_on = [](std::int64_t) { return true; }) {
    return loop.make(first, count, loop.all_goals(),
                     [&](std::int64_t run, std::span<const Outcome> outcomes) {
                       seen.push_back(outcomes[1].value);
                       return goes_on(run);
                     });
  }

  NumberingSimulator simulator;
  Request request;
  std::atomic<bool> stop = false;
  RunLoop loop{simulator, request, stop};
  std::vector<double> seen;
};

TEST_F(LoopOverRuns, MakesConsecutiveRuns) {
  const JobEnd end = make(2, 3);
  EXPECT_FALSE(end.failure || end.interrupted);
  EXPECT_THAT(seen, ElementsAre(21, 31, 41));
}

TEST_F(LoopOverRuns, HandsOnRunsThatWereMadeAhead) {
  make(20, 5);
  EXPECT_THAT(seen, ElementsAre(201, -211, -221, -231, 241));
  seen.clear();
  make(20, 5, [](std::int64_t run) { return run < 22; });
  EXPECT_THAT(seen, ElementsAre(201, -211, -221));
}

TEST_F(LoopOverRuns, EndsWhenTheCallerHasEnough) {
  const JobEnd end = make(5, 10, [](std::int64_t run) { return run < 6; });
  EXPECT_FALSE(end.failure || end.interrupted);
  EXPECT_THAT(seen, ElementsAre(51, 61));
}

TEST_F(LoopOverRuns, EndsAtAFailure) {
  const RunFailure failure = make(6, 10).failure.value();
  EXPECT_EQ(failure.run, 7);
  EXPECT_EQ(failure.diagnostic.cause, "broken");
  EXPECT_THAT(seen, ElementsAre(61));
}

TEST_F(LoopOverRuns, DropsAnAbandonedRun) {
  EXPECT_TRUE(make(16, 10).interrupted);
  EXPECT_THAT(seen, ElementsAre(161));
}

TEST_F(LoopOverRuns, BeginsNoRunOnceItIsStopped) {
  EXPECT_TRUE(make(0, 5, [&](std::int64_t /*run*/) { return stop = true; }).interrupted);
  EXPECT_THAT(seen, ElementsAre(1));
}

TEST_F(LoopOverRuns, ShowsNoEarlierOutcomeForAGoalThatIsNotAskedFor) {
  loop.make_one(3);
  EXPECT_EQ(loop.outcomes()[1].value, 31);
  loop.make(4, 1, {true, false}, [](std::int64_t, std::span<const Outcome>) { return true; });
  EXPECT_EQ(loop.outcomes()[0].value, 40);
  EXPECT_EQ(loop.outcomes()[1].value, 0);
}

}  // namespace
}  // namespace sosie
