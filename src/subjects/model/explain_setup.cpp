#include "subjects/model/explain_setup.hpp"

#include <fmt/core.h>

#include "subjects/model/absent_reads.hpp"
#include "subjects/model/slice_guard.hpp"

namespace sosie::subjects {
namespace {

Property goal_to_explain(LoadedModel& subject, std::vector<Diagnostic>& warnings) {
  const std::vector<std::string>& asked = subject.options().properties;
  if (asked.size() > 1) {
    throw InputError("`explain` takes one goal");
  }
  if (asked.empty() && subject.stored_count() == 0) {
    throw InputError("there is no goal by which a run could fail", hint_at_goals(subject.kind()));
  }
  Property goal = subject.property(asked.empty() ? "1" : asked.front());
  if (asked.empty() && subject.stored_count() > 1) {
    warnings.push_back(fmt::format("of {} goals the first, `{}`, is taken; -p names another",
                                   subject.stored_count(), goal.title()));
  }
  subject.require_all_settings_used();
  return goal;
}

void require_failing_runs_defined(const Property& goal, bool minimize) {
  if (goal.display || goal.is_comparison()) {
    throw InputError(goal.span, "no single run passes or fails this query",
                     "`explain` takes one probability, or an expectation with a threshold");
  }
  if (goal.is_expectation() && !goal.threshold) {
    throw InputError(goal.span, "this goal does not say at which value a run fails",
                     "write a threshold, such as `>=100`, in place of `=?`");
  }
  if (goal.threshold && goal.threshold->is_lower_bound() && minimize) {
    throw InputError(goal.span, "this goal asks for at least so much, and --minimize for less");
  }
}

Property checked_goal_to_explain(LoadedModel& subject, const ExplainOptions& options,
                                 std::vector<Diagnostic>& warnings) {
  if (!subject.kind().has_overrides && (options.output || options.replays || options.runs)) {
    const char* const other = options.runs ? "--runs" : "--replays";
    throw InputError(
        fmt::format("{} is for the causes of a run, and only those of a .sos model are searched",
                    options.output ? "-o" : other),
        "without it, `explain` finds the transition after which failure was near certain");
  }
  Property goal = goal_to_explain(subject, warnings);
  require_failing_runs_defined(goal, options.minimize);
  return goal;
}

}  // namespace

ExplainSetup::ExplainSetup(ModelOptions given, const ExplainOptions& explain_options)
    : options(explain_options),
      model(std::move(given)),
      inputs(model),
      settings(single_settings(model.settings)),
      subject(model, inputs, settings),
      goal(checked_goal_to_explain(subject, options, warnings)),
      objective(subject.model(), goal, options.minimize),
      request(subject.request(settings, {goal})),
      sliced(subject, objective.goals(), request.setup) {
  require_members_present(subject.entity_table(), request.setup.team, {goal});
  std::ranges::move(subject.warnings(request.setup), std::back_inserter(warnings));
  const std::optional<SliceRecord>& record = subject.slice_record();
  if (const std::optional<std::string> doubt = record ? doubt_about(*record) : std::nullopt) {
    warnings.emplace_back(*doubt);
  }
}

}  // namespace sosie::subjects
