#include "subjects/model/model_kind.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include "analyses/mutation/store.hpp"
#include "formats/read.hpp"
#include "subjects/model/variable_names.hpp"
#include "subjects/model/warnings.hpp"
#include "support/limits.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

constexpr double most_granted_steps = 1e8;
constexpr std::string_view example_formula = "P=? [ F<=10 x>0 ]";
constexpr std::string_view example_timed_query = "Pr[<=10](<> P.Done)";

std::optional<InputError> unknown_goal(const std::string& name, std::vector<std::string> names) {
  if (parse_integer(name)) {
    return InputError(fmt::format("there is no goal {}: the model has {}, and they count from 1",
                                  name, names.size()));
  }
  if (!consists_of(name, "_")) {
    return std::nullopt;
  }
  std::erase(names, "");
  return InputError(fmt::format("there is no goal named `{}`", name),
                    names.empty() ? fmt::format("write one out, as in -p '{}'", example_formula)
                                  : "the names are " + join(names, ", "));
}

std::optional<InputError> unknown_query(const std::string& name, std::vector<std::string> names) {
  if (!consists_of(name, "_")) {
    return unknown_goal(name, std::move(names));
  }
  return InputError(
      fmt::format("there is no query `{}`: the file has {}", name, names.size()),
      fmt::format("give its number, or write one out, as in -p '{}'", example_timed_query));
}

/// A goal that names its own last step is not cut off before it, within reason.
double steps_to_horizon(const Model& model, const Property& goal) {
  const std::optional<std::int64_t> last_tick = model.last_tick();
  const double horizon =
      std::min(horizon_of(goal), last_tick ? static_cast<double>(*last_tick) : infinity);
  return horizon <= most_granted_steps ? horizon : 0;
}

/// A bound in continuous time says nothing about the number of steps.
double no_further_steps(const Model& /*model*/, const Property& /*goal*/) {
  return 0;
}

/// Zeno behaviour is a fault of automata, so a run gets to any bound in time.
double steps_to_time_bound(const Model& /*model*/, const Property& goal) {
  return std::max(horizon_of(goal) < infinity ? most_granted_steps : 0,
                  2 * static_cast<double>(goal.limit.transitions.value_or(0)));
}

bool fits_sos(const std::string& path) {
  return is_named_as_sos(path).value_or(true) && !lower_case(path).ends_with(".xml");
}

bool fits_prism(const std::string& path) {
  return !is_named_as_sos(path).value_or(false) && !lower_case(path).ends_with(".xml");
}

bool fits_uppaal(const std::string& path) {
  return !is_named_as_sos(path).has_value();
}

bool is_expectation(const Property& goal) {
  return std::holds_alternative<Measure>(goal.subject);
}

std::string key_by_goals(const std::string& key, const std::vector<Property>& goals) {
  return std::ranges::any_of(goals, is_expectation)
             ? stable_hash_of(key, "expectation", std::to_string(mutation::expectation_version))
             : key;
}

std::string key_for_automata(const std::string& key, const std::vector<Property>& /*goals*/) {
  return stable_hash_of(key, "automata", std::to_string(mutation::automata_version));
}

constexpr ModelKind system_of_systems{.example_query = example_formula,
                                      .error_for_unknown_goal = unknown_goal,
                                      .are_goals_desired = true,
                                      .time_name = "tick",
                                      .steps_granted = steps_to_horizon,
                                      .has_overrides = true,
                                      .variables_named = variables_of_members,
                                      .find_warnings = warnings_on_systems,
                                      .slice_ending = ".sos",
                                      .fits_name = fits_sos,
                                      .needs_goal_names = true,
                                      .slice_keeps_runs = true,
                                      .versioned_key = key_by_goals};

constexpr ModelKind chain_with(std::string_view time_name,
                               decltype(ModelKind::steps_granted) steps_granted) {
  return {.example_query = example_formula,
          .error_for_unknown_goal = unknown_goal,
          .time_name = time_name,
          .steps_granted = steps_granted,
          .variables_named = variables_of_members,
          .find_warnings = warnings_of_reader,
          .slice_ending = ".prism",
          .fits_name = fits_prism,
          .has_shared_definitions = true,
          .is_one_routine = true,
          .versioned_key = key_by_goals};
}

constexpr ModelKind timed_automata{.example_query = example_timed_query,
                                   .error_for_unknown_goal = unknown_query,
                                   .has_separate_queries = true,
                                   .stores_displays = true,
                                   .time_name = "time",
                                   .steps_granted = steps_to_time_bound,
                                   .has_clocks = true,
                                   .variables_named = variables_of_processes,
                                   .find_warnings = warnings_of_reader,
                                   .slice_ending = ".xml",
                                   .fits_name = fits_uppaal,
                                   .has_shared_definitions = true,
                                   .versioned_key = key_for_automata};

/// These are in the order of `Scheduling`.
constexpr std::array model_kinds = {system_of_systems, chain_with("step", steps_to_horizon),
                                    chain_with("time", no_further_steps), timed_automata};

}  // namespace

const ModelKind& model_kind_of(const Model& model) {
  return model_kinds.at(static_cast<std::size_t>(model.scheduling()));
}

}  // namespace sosie::subjects
