#pragma once

#include "analyses/localization/objective.hpp"
#include "subjects/model/explain.hpp"
#include "subjects/model/sliced_model.hpp"
#include "subjects/model/violation.hpp"

namespace sosie::subjects {

/// The model and the goal of `explain`, as all its parts need them.
struct ExplainSetup {
  /// Throws `InputError` if no run of the model can be explained for that goal.
  ExplainSetup(ModelOptions given, const ExplainOptions& explain_options);

  [[nodiscard]] FailingRun failing(std::int64_t run) const {
    return {goal, objective.prefers_less(), request, run};
  }
  [[nodiscard]] std::string replay_command(std::int64_t run) const {
    return subject.replay_command(settings, request, {goal}, run);
  }

  const ExplainOptions& options;
  ModelOptions model;
  Inputs inputs;
  Settings settings;
  LoadedModel subject;
  std::vector<Diagnostic> warnings;
  Property goal;
  localization::Objective objective;
  Request request;
  SlicedModel sliced;
};

}  // namespace sosie::subjects
