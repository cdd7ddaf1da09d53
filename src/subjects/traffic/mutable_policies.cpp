#include "subjects/traffic/mutable_policies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "subjects/traffic/operators.hpp"
#include "subjects/traffic/policy_runs.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::traffic {

MutablePolicies::MutablePolicies(const Source& source, Policies policies, Testbed& testbed,
                                 const mutation::StatisticalCriterion& criterion, Metric metric)
    : source_(source),
      original_{"the original", std::move(policies)},
      testbed_(testbed),
      criterion_(criterion),
      metric_(std::move(metric)) {
  criterion_.has_numbers = true;
  criterion_.tests_timeouts = !criterion.is_of_yun();
  warnings = testbed.warnings();
  std::ranges::move(testbed.check(original_.policies), std::back_inserter(warnings));
}

std::vector<std::string> MutablePolicies::tests() const {
  std::vector<std::string> names(testbed_.tests().size());
  std::ranges::transform(testbed_.tests(), names.begin(), &ScenarioTest::name);
  return names;
}

mutation::KillCriterion MutablePolicies::criterion() const {
  return criterion_.summary(
      fmt::format("{} in a gridlock or over {} times the original's mean total time",
                  criterion_.tests_timeouts ? "significantly more runs" : "a run",
                  testbed_.conditions().timeout_factor));
}

std::vector<mutation::Mutant> MutablePolicies::mutants(
    const mutation::ReplacementValues& values) const {
  return mutants_of(original_.policies, values);
}

mutation::Screening MutablePolicies::screen(const Source& version) const {
  try {
    const Policies policies = read_policies(version);
    static_cast<void>(testbed_.check(policies));
    return {.meaning = meaning_of(policies)};
  } catch (const InputError& error) {
    return {.objection = error.cause()};
  }
}

/// Changes in different policies can have one meaning only by giving the priorities the same ranks.
std::string MutablePolicies::duplicate_key(const mutation::Mutant& mutant) const {
  return mutant.context.starts_with("priority") ? "priority" : "policy " + mutant.scopes.front();
}

void MutablePolicies::examine(const std::vector<std::vector<std::optional<RunResult>>>& originals) {
  const Metric count{Quantity::vehicles, metric_.vehicles};
  std::vector<std::string> blind;
  for (std::size_t test = 0; test < originals.size(); ++test) {
    const std::string& name = testbed_.tests()[test].name;
    const auto any_run = [&](const auto& holds) {
      return std::ranges::any_of(originals[test],
                                 [&](const auto& result) { return result && holds(*result); });
    };
    if (!any_run([](const RunResult&) { return true; })) {
      continue;
    }
    if (!any_run([&](const RunResult& result) { return count.of(result) > 0; })) {
      blind.push_back(name);
    }
    for (const std::optional<RunResult>& result : originals[test]) {
      if (result && result->end == RunResult::End::stalled) {
        notes.push_back(
            fmt::format("in {}, the original itself ends {}", name, result->how_it_ends()));
        break;
      }
    }
  }
  const bool is_of_all = metric_.vehicles == all_vehicles;
  const std::string vehicles =
      is_of_all ? "vehicles" : fmt::format("vehicles of the type or class `{}`", metric_.vehicles);
  if (blind.size() == originals.size()) {
    const InputError error(
        fmt::format("no test has {}, so no outcome could kill a mutant", vehicles),
        is_of_all ? "" : "for --metric, " + std::string(metric_hint));
    throw is_of_all || warnings.empty() ? error : error.with_note(first_few(render_each(warnings)));
  }
  if (!blind.empty()) {
    notes.push_back(fmt::format("there are no {} in {}", vehicles, first_few(blind)));
  }
}

std::vector<std::vector<mutation::Trial>> MutablePolicies::run_trials(
    const mutation::PendingMutants& pending_mutants, mutation::Session& session) {
  const std::int64_t own_runs = runs_of_original(criterion_);
  session.expect((std::ssize(pending_mutants) * criterion_.runs + own_runs) *
                 std::ssize(testbed_.tests()));
  const auto originals = testbed_.run_all(original_, 0, own_runs);
  if (!session.is_stopping()) {
    examine(originals);
  }
  std::vector<Version> versions;
  versions.reserve(pending_mutants.size());
  for (const mutation::Mutant* pending_mutant : pending_mutants) {
    // The policies' spans point into a temporary text. That is safe, since no run reads them.
    versions.push_back({pending_mutant->id, read_policies(text_of(*pending_mutant))});
  }
  return run_policy_mutants({testbed_, session, criterion_, metric_, original_, originals},
                            versions);
}

}  // namespace sosie::traffic
