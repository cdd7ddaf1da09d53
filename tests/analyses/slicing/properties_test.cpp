// What must hold of the slice of any model. RapidCheck supplies the choices from which a model is
// grown, and shrinks them when one fails. RC_PARAMS may ask for other seeds and more models.

#include <rapidcheck.h>

#include <cmath>
#include <cstdlib>

#include "analyses/slicing/loose_models.hpp"
#include "analyses/slicing/slices.hpp"

namespace sosie::test {
namespace {

using Grower = LooseModel (*)(const Chooser&);

constexpr int runs_of_each = 12;

/// RapidCheck would print a bare list, where the model says more.
struct Choices {
  std::vector<unsigned> numbers;
};

void for_random_models(Grower grower, int count, const std::function<void(LooseModel)>& property) {
  setenv("RC_PARAMS", ("seed=1 max_success=" + std::to_string(count)).c_str(), 0);
  const auto choices =
      rc::gen::map(rc::gen::container<std::vector<unsigned>>(
                       1200, rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, 1U << 16))),
                   [](std::vector<unsigned> numbers) { return Choices{std::move(numbers)}; });
  EXPECT_TRUE(rc::check([&] {
    const std::vector<unsigned> numbers = (*choices).numbers;
    std::size_t next = 0;
    const LooseModel model =
        grower([&](std::size_t bound) { return numbers[next++ % numbers.size()] % bound; });
    RC_LOG() << model.text << "\nfor " << model.goals.front() << '\n';
    property(model);
  }));
}

/// Empty if the slice refuses the goal or the options.
std::optional<std::vector<RunOutcome>> answer_of(const Sliced& sliced, const std::string& goal,
                                                 const Words& options) {
  try {
    return outcomes_of(sliced.slice.path(), goal, runs_of_each, options + Words{"--no-slice"});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<RunOutcome> truth_of(const Sliced& sliced, const std::string& goal,
                                 const Words& options = {}, int count = runs_of_each) {
  return outcomes_of(sliced.whole.path(), goal, count, options + Words{"--no-slice"});
}

void check_static_slices(int count) {
  double kept_share = 0;
  int models = 0;
  int faultless = 0;
  for_random_models(loose_sos_model, count, [&](const LooseModel& model) {
    const std::string& goal = model.goals.front();
    const Sliced sliced(model.text, {"-p", goal});
    RC_LOG() << sliced.report.text;
    const std::vector<RunOutcome> truth = truth_of(sliced, goal);
    RC_ASSERT(count_differences(truth, answer_of(sliced, goal, {}).value()) == 0);
    RC_ASSERT(count_differences(truth, outcomes_of(sliced.whole.path(), goal, runs_of_each)) == 0);
    RC_ASSERT(Sliced(sliced.report.text, {"-p", goal}).report.text == sliced.report.text);
    ++models;
    faultless += truth.front() ? 1 : 0;
    kept_share += static_cast<double>(sliced.report.statements_after) /
                  static_cast<double>(sliced.report.statements_before);
  });
  // Otherwise there would have been little to compare.
  EXPECT_GT(faultless, models * 0.8);
  EXPECT_GT(kept_share, models * 0.1);
  EXPECT_LT(kept_share, models * 0.8);
}

TEST(RandomSlices, AFewCompileKeepEachRunAndAreFinal) {
  check_static_slices(15);
}

TEST(SlowRandomSlices, CompileKeepEachRunAndAreFinal) {
  check_static_slices(400);
}

TEST(SlowRandomSlices, AnswerAsTheWholeModelOrRefuse) {
  int answered = 0;
  int refused = 0;
  for_random_models(loose_sos_model, 120, [&](const LooseModel& model) {
    const Sliced sliced(model.text, {"-p", model.goals.front()});
    RC_LOG() << sliced.report.text;
    const auto compare = [&](const std::string& goal, const Words& options) {
      RC_LOG() << goal << ' ' << testing::PrintToString(options) << '\n';
      const auto answer = answer_of(sliced, goal, options);
      ++(answer ? answered : refused);
      const std::vector<RunOutcome> truth = truth_of(sliced, goal, options);
      RC_ASSERT(count_differences(truth, answer.value_or(truth)) == 0);
      RC_ASSERT(count_differences(
                    truth, outcomes_of(sliced.whole.path(), goal, runs_of_each, options)) == 0);
    };
    for (const std::string& goal : model.goals) {
      compare(goal, {});
    }
    for (const char* setting : {"level=2", "is_on=true", "side=0", "a[1].side=0", "b.side=0"}) {
      compare(model.goals.front(), {"--set", setting});
    }
    compare(model.goals.front(), {"--team", "a[*],hub"});
  });
  EXPECT_GT(answered, refused / 3);
  EXPECT_GT(refused, answered / 10);
}

TEST(SlowRandomSlices, DynamicOnesRepeatTheirRunsAndCountThoseThatDiffer) {
  int smaller = 0;
  for_random_models(loose_sos_model, 200, [&](const LooseModel& model) {
    const std::string& goal = model.goals.front();
    const TempFile whole("whole", model.text);
    const auto truth = outcomes_of(whole.path(), goal, 2 * runs_of_each, {"--no-slice"});
    RC_PRE(std::ranges::count(truth, RunOutcome{}) == 0);
    const Words options = {"-p",      goal,     "--method",
                           "dynamic", "--runs", std::to_string(runs_of_each)};
    const Sliced sliced(model.text, options);
    RC_LOG() << sliced.report.text;
    const auto answer = outcomes_of(sliced.slice.path(), goal, 2 * runs_of_each, {"--no-slice"});
    RC_ASSERT(count_differences({truth.begin(), truth.begin() + runs_of_each}, answer) == 0);
    RC_ASSERT(count_differences(truth, answer) <= sliced.report.sample->escapes);
    const std::int64_t static_size = Sliced(model.text, {"-p", goal}).report.statements_after;
    RC_ASSERT(sliced.report.statements_after <= static_size);
    smaller += sliced.report.statements_after < static_size ? 1 : 0;
  });
  EXPECT_GT(smaller, 20);
}

/// Within 4.5 standard errors, and whatever runs that were cut off leave open.
bool agree(const estimation::GoalResult& one, const estimation::GoalResult& other) {
  if (one.cut_off > 0 || other.cut_off > 0) {
    return one.interval.low <= other.interval.high && other.interval.low <= one.interval.high;
  }
  const double error = std::hypot(one.standard_error.value(), other.standard_error.value());
  return std::abs(one.estimate.value() - other.estimate.value()) <= 4.5 * error + 1e-9;
}

TEST(SlowRandomSlices, OfMarkovChainsKeepTheDistributionAndAreFinal) {
  int smaller = 0;
  for_random_models(loose_prism_model, 150, [&](const LooseModel& model) {
    const Sliced sliced(model.text, {"-p", model.goals.front()});
    RC_LOG() << sliced.report.text;
    RC_ASSERT(Sliced(sliced.report.text, {"-p", model.goals.front()}).report.text ==
              sliced.report.text);
    for (const std::string& goal : model.goals) {
      // Fewer runs than agreeing asks for elsewhere, since there are hundreds of comparisons.
      const Words options = {"-p",  goal,           "--runs",   "2000", "--max-steps",
                             "300", "--confidence", "0.999999", "-j",   "1"};
      if (goal == model.goals.front() || sliced.check({"-p", goal}).status != 2) {
        RC_LOG() << goal << '\n';
        RC_ASSERT(agree(check_file(sliced.whole.path(), options).at(0),
                        check_file(sliced.slice.path(), options).at(0)));
      }
    }
    smaller += sliced.report.statements_after < sliced.report.statements_before ? 1 : 0;
  });
  EXPECT_GT(smaller, 50);
}

}  // namespace
}  // namespace sosie::test
