// The choice of a chain's method, on jobs whose costs are made up, so that no test is timed.

#include "engine/method_choice.hpp"

#include <map>

#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

using engine::Method;

struct MadeUpJob {
  std::int64_t runs = 0;
  bool is_length_known = true;
  double work_of_run = 1000;
  /// The nanoseconds of a step, and the seconds of the setup, for each method.
  std::array<double, 5> step = {400, 30, 8, 10, 25};
  std::array<double, 5> setup = {0, 0.04, 0.01, 0.1, 0.15};
  /// The graph must record so many steps first, and each takes a microsecond.
  double misses = 0;

  std::map<Method, double> seconds_by_method = {};

  double seconds() {
    engine::MethodChoice choice(16);
    choice.anticipate(is_length_known ? runs : 0);
    double total = 0;
    for (std::int64_t left = runs; left > 0;) {
      for (const Method method : engine::all_methods) {
        choice.set_setup_seconds(method, setup[static_cast<std::size_t>(method)]);
      }
      const Method method = choice.next();
      const auto at = static_cast<std::size_t>(method);
      const bool records = method == Method::graph && misses > 0;
      const double run_seconds = work_of_run * (records ? 1e-6 : 1e-9 * step[at]);
      const auto made =
          std::min(left, 1 + static_cast<std::int64_t>(choice.period_seconds() / run_seconds));
      const double work = static_cast<double>(made) * work_of_run;
      const double taken = static_cast<double>(made) * run_seconds;
      choice.note({method, taken, work, made, records});
      misses -= records ? work : 0;
      left -= made;
      total += taken + setup[at];
      seconds_by_method[method] += taken + std::exchange(setup[at], 0);
    }
    return total;
  }
};

TEST(MethodChoice, AShortJobCompilesNothing) {
  MadeUpJob job{.runs = 20};
  EXPECT_DOUBLE_EQ(job.seconds(), 20 * 1000 * 400e-9);
}

TEST(MethodChoice, ALongJobComesCloseToItsBestMethod) {
  for (const bool is_length_known : {true, false}) {
    for (const std::array<double, 5>& step : {std::array<double, 5>{400, 30, 8, 20, 25},
                                              {400, 30, 40, 6, 25},
                                              {400, 9, 40, 50, 25},
                                              {400, 40, 24, 16, 6}}) {
      MadeUpJob job{.runs = 10'000'000, .is_length_known = is_length_known, .step = step};
      job.misses = 100'000;
      // Setting up and learning take a time that does not grow with the job.
      EXPECT_LT(job.seconds(), 1.03 * 10 * std::ranges::min(step)) << step[1] << ' ' << step[2];
    }
  }
}

TEST(MethodChoice, StatesThatNeverRepeatCostABoundedShare) {
  for (const std::int64_t runs : {1000, 30'000, 1'000'000}) {
    MadeUpJob job{.runs = runs, .misses = infinity};
    const double steps = 1000 * static_cast<double>(runs);
    EXPECT_LT(job.seconds(), 1.5 * std::min(0.04 + 30e-9 * steps, 0.1 + 10e-9 * steps)) << runs;
  }
}

TEST(MethodChoice, ALargeModelWithFewStatesIsNeverCompiled) {
  MadeUpJob job{.runs = 10'000, .step = {20'000, 1500, 8, 400, 900}, .setup = {0, 5, 0.05, 12, 15}};
  job.misses = 5000;
  job.seconds();
  EXPECT_FALSE(job.seconds_by_method.contains(Method::native));
  EXPECT_FALSE(job.seconds_by_method.contains(Method::lanes));
}

TEST(MethodChoice, AGraphThatPaysMayGrowWhileCompilingWouldTakeLonger) {
  MadeUpJob job{
      .runs = 3000, .step = {20'000, 300, 8, 400, 200}, .setup = {0, 2, 0.05, infinity, infinity}};
  job.misses = 1'000'000;
  job.seconds();
  EXPECT_FALSE(job.seconds_by_method.contains(Method::native));
}

TEST(MethodChoice, AFewLongRunsAreNotPutInLanes) {
  MadeUpJob job{.runs = 10, .work_of_run = 1e7, .misses = infinity};
  job.setup[static_cast<std::size_t>(Method::graph)] = infinity;
  job.seconds();
  EXPECT_LT(job.seconds_by_method.at(Method::interpreter), 5);
  EXPECT_FALSE(job.seconds_by_method.contains(Method::lanes));
}

TEST(Tiering, CompilesOnceThatHasBeenWaitedFor) {
  SimulatedModel model("dtmc module m s : [0..2]; [] s<2 -> (s'=s+1); endmodule",
                       {{"P=? [ F s=2 ]"}});
  const engine::Program& program = model.plain().program();
  engine::Tiering tiering(program, engine::Executor::automatic);
  const double cost = engine::CompiledProgram::expected_seconds(program);
  tiering.charge(cost / 2, 1);
  EXPECT_EQ(tiering.compiled(), nullptr);
  tiering.charge(cost, 1);
  EXPECT_NE(tiering.compiled(), nullptr);

  engine::Tiering foreseen(program, engine::Executor::automatic);
  foreseen.anticipate(10, 1);
  foreseen.charge(1.2 * cost, 10);
  EXPECT_EQ(foreseen.compiled(), nullptr) << "after the last run that was anticipated";
  foreseen.charge(1.2 * cost, 10);
  EXPECT_NE(foreseen.compiled(), nullptr);
}

}  // namespace
}  // namespace sosie::test
