// On random models: pausing and copying change no run, and other keys change no distribution.

#include <rapidcheck.h>

#include <array>
#include <cmath>
#include <random>

#include "engine/random_networks.hpp"
#include "engine/shrinking.hpp"
#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

/// All that can be seen of a run, with its reals as bits.
struct RunRecord {
  std::vector<std::vector<Word>> rows;
  std::vector<Word> outcomes;
  std::string failure;

  void add(std::span<const Outcome> of_goals) {
    for (const Outcome& outcome : of_goals) {
      outcomes.insert(outcomes.end(), {to_word(outcome.value), outcome.steps,
                                       outcome.cut_off ? 1 : 0, to_word(outcome.time)});
    }
  }
};

/// Makes the runs of a model whole or with pauses, and records them.
class RunRecorder {
 public:
  RunRecorder(const RandomModel& random, const Questions& questions)
      : model(random.text, questions) {
    model.request.max_steps = 300;
    model.request.rows = [this](double time, std::span<const Word> values) {
      if (is_recording_) {
        record_.rows.emplace_back(values.begin(), values.end()).push_back(to_word(time));
      }
    };
    worker_ = model.plain().start(model.request, never_set);
  }

  RunRecord whole(std::int64_t number) {
    record_ = {};
    std::vector<Outcome> outcomes(model.observation.goals.size());
    if (worker_->run(number, model.all_goals(), outcomes) == RunEnd::complete) {
      record_.add(outcomes);
    } else {
      record_.failure = render(worker_->failure());
    }
    return record_;
  }

  void begin(Run& run, std::int64_t number) {
    record_ = {};
    run.reset(number, model.all_goals());
  }

  RunRecord end(Run& run) {
    if (run.advance({}) == Stop::verdict) {
      record_.add(model.outcomes_of(run));
    } else {
      record_.failure = render(run.failure());
    }
    return record_;
  }

  /// Leaves another run in it, at some step, so that whatever a snapshot lacks is wrong.
  void overwrite(Run& run, std::int64_t number) {
    is_recording_ = false;
    run.reset(number, model.all_goals());
    run.advance({.steps = number % 7});
    is_recording_ = true;
  }

  SimulatedModel model;

 private:
  std::unique_ptr<Worker> worker_;
  RunRecord record_;
  bool is_recording_ = true;
};

bool is_paused(Stop stop) {
  return stop == Stop::level || stop == Stop::steps || stop == Stop::time;
}

/// The next step, or a moment or a level that may come before it.
Until soon(const Run& run, std::mt19937& random) {
  Until until{.steps = run.steps() + 1};
  if (random() % 2 == 0) {
    until.time = run.time() + std::ldexp(1.0, -static_cast<int>(random() % 4));
  }
  if (random() % 4 == 0) {
    until.upper_level = run.importance() + 1;
  }
  return until;
}

void check_copies(const RandomModel& random_model, const Questions& questions, bool compiles) {
  RunRecorder recorder(random_model, questions);
  SimulatedModel& model = recorder.model;
  engine::Engine& interpreted = model.pausable();
  engine::Engine& other = compiles ? model.pausable(engine::Executor::compile) : interpreted;
  const std::array runs = {interpreted.open_run(model.request, never_set),
                           other.open_run(model.request, never_set),
                           other.open_run(model.request, never_set)};
  std::mt19937 random(0);
  Snapshot snapshot;
  for (std::int64_t number = 0; number < 3; ++number) {
    std::size_t current = 0;
    recorder.begin(*runs[current], number);
    for (Stop stop = runs[current]->advance({.steps = 0}); is_paused(stop);
         stop = runs[current]->advance(soon(*runs[current], random))) {
      const Run& from = *runs[current];
      current = (current + 1) % runs.size();
      Run& to = *runs[current];
      from.save(snapshot);
      recorder.overwrite(to, 100 + static_cast<std::int64_t>(random() % 100));
      to.restore(snapshot, snapshot.key);
      RC_ASSERT(state_of(to) == state_of(from));
      RC_ASSERT(to.time() == from.time());
    }
    const RunRecord copied = recorder.end(*runs[current]);
    const RunRecord whole = recorder.whole(number);
    RC_ASSERT(copied.failure == whole.failure);
    RC_ASSERT(copied.outcomes == whole.outcomes);
    RC_ASSERT(copied.rows == whole.rows);
  }
}

/// A run may end at a time, with the last of its goals, or with its only one.
void check_copies_of(ModelGrower grower, int count) {
  for_random_models(grower, count, [](const RandomModel& model) {
    const std::string& importance = model.watches.front();
    check_copies(model, {model.goals, model.watches, 5, importance}, false);
    const std::size_t variant = model.text.size() % (model.goals.size() + 1);
    const Words goals = variant < model.goals.size() ? Words{model.goals[variant]} : model.goals;
    check_copies(model, {goals, {importance}, std::nullopt, importance}, true);
  });
}

TEST(CopiedRuns, AreBitIdenticalInRandomSystemsOfSystems) {
  check_copies_of(random_sos_model, 16);
}

TEST(CopiedRuns, AreBitIdenticalInRandomMarkovChains) {
  check_copies_of(random_prism_model, 10);
}

TEST(CopiedRuns, AreBitIdenticalInRandomProtocols) {
  check_copies_of(random_protocol, 12);
}

TEST(CopiedRuns, AreBitIdenticalInRandomTimedAutomata) {
  check_copies_of(random_network, 12);
}

/// Bounded numbers that describe a run: whether it fails, its outcomes, and its last row.
std::vector<double> features_of(const RunRecord& record, const engine::Observation& observation) {
  const std::size_t goals = observation.goals.size();
  std::vector<double> features(1 + goals + observation.watches.size());
  if (!record.failure.empty()) {
    features[0] = 1;
    return features;
  }
  for (std::size_t goal = 0; goal < goals; ++goal) {
    features[1 + goal] = std::atan(as_real(record.outcomes[4 * goal]));
  }
  for (std::size_t at = 0; at < observation.watches.size(); ++at) {
    const Word value = record.rows.back()[at];
    features[1 + goals + at] = std::atan(
        observation.watches[at].type->holds_real ? as_real(value) : static_cast<double>(value));
  }
  return features;
}

/// Whether two samples of the same size differ in the mean of a feature by 4.5 standard errors.
bool differ_in(std::size_t feature,
               const std::array<std::vector<std::vector<double>>, 2>& samples) {
  const auto count = static_cast<double>(samples[0].size());
  std::array<double, 2> means{};
  double mean_square = 0;
  for (const std::size_t side : {0U, 1U}) {
    for (const std::vector<double>& features : samples[side]) {
      means[side] += features[feature] / count;
      mean_square += features[feature] * features[feature] / (2 * count);
    }
  }
  const double variance = std::max(0.0, mean_square - std::pow((means[0] + means[1]) / 2, 2));
  constexpr double rounding = 1e-6;
  return std::fabs(means[0] - means[1]) > 4.5 * std::sqrt(2 * variance / count) + rounding;
}

// So few runs find only a change of about a quarter of a standard deviation. The tests with closed
// forms in clones_test.cpp are the precise ones.
void check_distribution(const RandomModel& random_model, const Words& watches) {
  constexpr std::int64_t runs = 600;
  RunRecorder recorder(random_model, {random_model.goals, watches, 4, watches.front()});
  SimulatedModel& model = recorder.model;
  const std::unique_ptr<Run> run = model.start();
  std::mt19937 random(0);
  Snapshot snapshot;
  std::array<std::vector<std::vector<double>>, 2> samples;
  for (std::int64_t number = 0; number < runs; ++number) {
    samples[0].push_back(features_of(recorder.whole(runs + number), model.observation));
    recorder.begin(*run, number);
    for (int pause = 0; pause < 40 && is_paused(run->advance(soon(*run, random))); ++pause) {
      run->save(snapshot);
      run->restore(snapshot, random() % 3 == 0 ? snapshot.key : random() % 4);
    }
    samples[1].push_back(features_of(recorder.end(*run), model.observation));
  }
  for (std::size_t feature = 0; feature < samples[0][0].size(); ++feature) {
    RC_LOG() << (differ_in(feature, samples) ? "feature " + std::to_string(feature) + "\n" : "");
    RC_ASSERT_FALSE(differ_in(feature, samples));
  }
}

TEST(SlowRedrawnRuns, HaveTheDistributionOfWholeOnesInRandomSystemsOfSystems) {
  for_random_models(random_sos_model, 12,
                    [](const RandomModel& model) { check_distribution(model, model.watches); });
  for_random_models(random_messengers, 12,
                    [](const RandomModel& model) { check_distribution(model, model.watches); });
}

TEST(SlowRedrawnRuns, HaveTheDistributionOfWholeOnesInRandomMarkovChains) {
  for (const ModelGrower grower : {random_prism_model, random_protocol}) {
    for_random_models(grower, 12,
                      [](const RandomModel& model) { check_distribution(model, model.watches); });
  }
}

TEST(SlowRedrawnRuns, HaveTheDistributionOfWholeOnesInRandomTimedAutomata) {
  // Watching a clock would cut each run into hundreds of rows. The goals read the clocks.
  for_random_models(random_network, 10, [](const RandomModel& model) {
    check_distribution(model, {"a", "b", "c", "list", "level", "T0(0)", "T1(0)"});
  });
}

TEST(CopiedRuns, AreBitIdenticalAmongRandomMessengers) {
  check_copies_of(random_messengers, 12);
}

}  // namespace
}  // namespace sosie::test
