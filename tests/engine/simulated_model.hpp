#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/engine.hpp"
#include "harness.hpp"
#include "runs/run.hpp"
#include "runs/successors.hpp"
#include "subjects/model/loaded_model.hpp"
#include "subjects/model/watches.hpp"
#include "support/interrupted.hpp"

namespace sosie::test {

/// What is asked of a model, as a user would write it.
struct Questions {
  Words goals = {};
  Words watches = {};  ///< with any, runs report rows
  std::optional<double> until = {};
  std::optional<std::string> importance = {};
};

/// A model that has been read, for tests that use its engines directly.
class SimulatedModel {
 public:
  explicit SimulatedModel(const std::string& text, const Questions& questions = {},
                          const Words& settings = {})
      : file_("model", text), model_(options_, inputs_, single_settings(settings)) {
    for (const std::string& goal : questions.goals) {
      observation.goals.push_back(model_.property(goal));
    }
    observation.reports_rows = !questions.watches.empty();
    if (observation.reports_rows) {
      for (const Watch& watch : subjects::read_watches(model_, questions.watches)) {
        observation.watches.push_back(watch.value);
      }
    }
    observation.until = questions.until;
    if (questions.importance) {
      observation.importance = subjects::read_watches(model_, {*questions.importance}).at(0).value;
    }
  }

  [[nodiscard]] const EntityTable& entity_table() const { return model_.entity_table(); }
  [[nodiscard]] GoalSet all_goals() const {
    GoalSet goals(observation.goals.size(), true);
    return goals;
  }

  /// An engine that makes only whole runs. It lasts as long as the model.
  engine::Engine& plain(engine::Executor executor = engine::Executor::interpret) {
    engine::Observation whole = observation;
    whole.importance.reset();
    return *engines_.emplace_back(
        std::make_unique<engine::Engine>(entity_table(), whole, executor));
  }

  engine::Engine& pausable(engine::Executor executor = engine::Executor::interpret) {
    engine::Observation pausing = observation;
    pausing.can_pause = true;
    return *engines_.emplace_back(
        std::make_unique<engine::Engine>(entity_table(), pausing, executor));
  }

  /// Run 0 of a pausable engine, in its initial state.
  std::unique_ptr<Run> start(engine::Executor executor = engine::Executor::interpret) {
    std::unique_ptr<Run> run = pausable(executor).open_run(request, never_set);
    run->reset(0, all_goals());
    return run;
  }

  [[nodiscard]] std::vector<Outcome> outcomes_of(const Run& run) const {
    std::vector<Outcome> outcomes(observation.goals.size());
    run.read_outcomes(outcomes);
    return outcomes;
  }

  engine::Observation observation;
  Request request;

 private:
  TempFile file_;
  subjects::ModelOptions options_{.path = file_.path()};
  subjects::Inputs inputs_{options_};
  subjects::LoadedModel model_;
  std::vector<std::unique_ptr<engine::Engine>> engines_;
};

inline std::vector<Word> state_of(const Run& run) {
  const std::span<const Word> state = run.state();
  return {state.begin(), state.end()};
}

}  // namespace sosie::test
