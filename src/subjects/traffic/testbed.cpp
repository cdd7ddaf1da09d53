#include "subjects/traffic/testbed.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stats/mean.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

/// A crash may have a cause outside the run, such as a lack of memory.
constexpr int attempts = 2;

/// Part of the key of each stored run. Raise it if the same inputs come to give other results.
constexpr std::string_view run_version = "2";

}  // namespace

template <typename Answer>
std::optional<Answer> Testbed::ask(const Job& job, const RunSpec& run_spec, Reply::Kind kind) {
  std::optional<Answer> answer;
  std::vector<std::string> incidents;
  for (int made = 0; made < attempts && !answer && !session_.is_stopping(); ++made) {
    incidents = carry_out(job, run_spec, [&](const Reply& reply) {
      if (reply.kind == kind) {
        answer = decoded_as<Answer>(reply.text);
      }
    });
  }
  if (!answer && !session_.is_stopping()) {
    throw std::runtime_error(
        fmt::format("with {}, SUMO {}", job.scenario.path, join(incidents, ", and ")));
  }
  return answer;
}

SumoOptions Testbed::ask_for_options(const std::string& path) {
  const Job job{.scenario = {path, ""}, .patience = conditions_.patience, .lists_options = true};
  return options_in_template(ask<std::string>(job, {}, Reply::Kind::options).value_or(""));
}

Testbed::Testbed(const std::vector<std::string>& paths, const Conditions& conditions,
                 mutation::Session& session)
    : conditions_(conditions), session_(session) {
  const std::vector<std::string> files = files_in(paths, ".sumocfg");
  const std::vector<std::string> names = short_names(files);
  const SumoOptions options = files.empty() ? SumoOptions{} : ask_for_options(files.front());
  tests_.reserve(files.size());
  for (std::size_t at = 0; at < files.size() && !session.is_stopping(); ++at) {
    tests_.push_back({names[at], read_scenario(files[at], options)});
  }
  session.for_each(tests_.size(), [&](std::size_t test) {
    tests_[test].network =
        ask<Network>(job_for({test}), {test}, Reply::Kind::network).value_or(Network{});
    // SUMO may read further files, such as the tables of emissions that a type names.
    tests_[test].scenario.note_inputs(tests_[test].network.files);
  });
}

std::vector<Diagnostic> Testbed::warnings() const {
  std::vector<Diagnostic> all;
  for (const ScenarioTest& test : tests_) {
    all.insert(all.end(), test.scenario.warnings.begin(), test.scenario.warnings.end());
  }
  return all;
}

std::vector<Diagnostic> Testbed::check(const Policies& policies) const {
  std::vector<NamedNetwork> networks;
  networks.reserve(tests_.size());
  for (const ScenarioTest& test : tests_) {
    networks.emplace_back(test.scenario.path, &test.network);
  }
  return check_against(policies, networks);
}

int Testbed::sumo_seed(std::int64_t run) const {
  constexpr std::uint64_t seeds = std::uint64_t{1} << 31U;
  return static_cast<int>((conditions_.seed + static_cast<std::uint64_t>(run)) % seeds);
}

Job Testbed::job_for(const RunSpec& run_spec) const {
  return {.scenario = tests_[run_spec.test].scenario,
          .seed = sumo_seed(run_spec.run),
          .amber_seconds = conditions_.amber_seconds,
          .timeout = run_spec.timeout,
          .patience = conditions_.patience};
}

std::string Testbed::key_of(const RunSpec& run_spec, const Version& version) const {
  const ScenarioTest& test = tests_[run_spec.test];
  return stable_hash_of(run_version, test.scenario.digest, test.network.sumo_version,
                        version.store_key,
                        fmt::format("{} {}", sumo_seed(run_spec.run), conditions_.amber_seconds));
}

std::optional<RunResult> Testbed::recall(const RunSpec& run_spec, const Version& version) {
  const std::optional<std::string> stored = session_.recall(key_of(run_spec, version));
  std::optional<RunResult> result = stored ? decoded_as<RunResult>(*stored) : std::nullopt;
  const bool was_ended_too_soon = result && result->end == RunResult::End::timed_out &&
                                  (run_spec.timeout == 0 || result->seconds <= run_spec.timeout);
  if (!result || was_ended_too_soon) {
    return std::nullopt;
  }
  ++session_.recalled;
  return result;
}

std::vector<std::string> Testbed::carry_out(const Job& job, const RunSpec& run_spec,
                                            const std::function<void(const Reply&)>& take) {
  std::vector<std::string> incidents;
  const auto sort_out = [&](const Reply& reply) {
    session_.steps += reply.ticks;
    // Runs without a timeout are the baseline runs, so an error there lies in the scenario and not
    // in a mutant.
    if (reply.kind == Reply::Kind::refusal ||
        (reply.kind == Reply::Kind::error && run_spec.timeout == 0)) {
      throw InputError::about_file(job.scenario.path, "SUMO refuses this scenario: " + reply.text);
    }
    if (reply.kind == Reply::Kind::incident || reply.kind == Reply::Kind::error) {
      incidents.push_back(reply.kind == Reply::Kind::error ? "failed (" + reply.text + ")"
                                                           : reply.text);
    }
    take(reply);
  };
  session_.hand_out(
      [&] { fleet_.carry_out(job, sort_out, [&] { return session_.is_stopping(); }); },
      [&] { return encoded(job); },
      [&](const std::string& reply) { sort_out(decoded_as<Reply>(reply).value_or(Reply{})); });
  return incidents;
}

std::vector<std::string> Testbed::attempt(const RunSpec& run_spec, Wanted& wanted) {
  std::vector<const Policies*> policies(wanted.size());
  std::ranges::transform(wanted, policies.begin(),
                         [](const auto& entry) { return &entry.first->policies; });
  Job job = job_for(run_spec);
  job.lineup = PolicyVariants::of(policies);
  std::vector<std::string> incidents = carry_out(job, run_spec, [&](const Reply& reply) {
    if (reply.kind == Reply::Kind::result) {
      const auto& entry = wanted.at(reply.version);
      *entry.second = decoded_as<RunResult>(reply.text);
      session_.store().put(key_of(run_spec, *entry.first), reply.text);
      session_.settle(1);
    }
  });
  std::erase_if(wanted, [](const auto& entry) { return entry.second->has_value(); });
  return incidents;
}

void Testbed::simulate(const RunSpec& run_spec, Wanted wanted) {
  std::string incident;
  for (int made = 0; made < attempts && !wanted.empty() && !session_.is_stopping(); ++made) {
    const std::vector<std::string> incidents = attempt(run_spec, wanted);
    if (!wanted.empty()) {
      std::vector<std::string> names(wanted.size());
      std::ranges::transform(wanted, names.begin(),
                             [](const auto& entry) { return entry.first->name; });
      incident = fmt::format("in run {} of {}, for {}, SUMO {}", run_spec.run,
                             tests_[run_spec.test].name, first_few(names), first_few(incidents));
    }
  }
  if (!incident.empty() && !session_.is_stopping()) {
    session_.note_incident(
        incident + (wanted.empty() ? "; the run was made again" : ", and again; the run is lost"),
        !wanted.empty());
  }
}

std::vector<std::optional<RunResult>> Testbed::run(const RunSpec& run_spec,
                                                   const std::vector<const Version*>& versions) {
  std::vector<std::optional<RunResult>> results(versions.size());
  Wanted wanted;
  for (std::size_t at = 0; at < versions.size(); ++at) {
    results[at] = recall(run_spec, *versions[at]);
    if (!results[at]) {
      wanted.emplace_back(versions[at], &results[at]);
    }
  }
  session_.settle(std::ssize(versions) - std::ssize(wanted));
  simulate(run_spec, std::move(wanted));
  return results;
}

std::vector<std::vector<std::optional<RunResult>>> Testbed::run_all(const Version& version,
                                                                    std::int64_t first,
                                                                    std::int64_t runs) {
  const auto count = static_cast<std::size_t>(runs);
  std::vector results(tests_.size(), std::vector<std::optional<RunResult>>(count));
  session_.for_each_on_worker_slots(tests_.size() * count, [&](std::size_t task) {
    const RunSpec run_spec{task / count, first + static_cast<std::int64_t>(task % count)};
    results[run_spec.test][task % count] = run(run_spec, {&version}).front();
  });
  return results;
}

double Testbed::timeout_beside(const std::vector<std::optional<RunResult>>& results) const {
  stats::Moments seconds;
  double longest = 1;
  for (const std::optional<RunResult>& result : results) {
    if (result) {
      seconds.add(result->seconds);
      longest = std::max(longest, result->seconds);
    }
  }
  // The timeout is at least the longest of these runs, so that a run like them does not time out.
  return seconds.count() == 0 ? 0 : std::max(longest, conditions_.timeout_factor * seconds.mean());
}

bool Testbed::loads_with(std::size_t test, const std::string& additional) {
  const std::string name = "<more>";
  Job job = job_for({test});
  job.scenario.options["additional-files"] += "," + name;
  job.scenario.texts[name] = additional;
  try {
    return ask<Network>(job, {test}, Reply::Kind::network).has_value();
  } catch (const InputError&) {
    return false;
  }
}

std::optional<RunResult> Testbed::try_out(const Scenario& scenario) {
  const Policies none;
  const Job job{.scenario = scenario,
                .lineup = PolicyVariants::of({&none}),
                .seed = sumo_seed(0),
                .patience = conditions_.patience};
  return ask<RunResult>(job, {}, Reply::Kind::result);
}

std::optional<Recording> Testbed::record(const RunSpec& run_spec, const Version& version) {
  Job job = job_for(run_spec);
  job.lineup = PolicyVariants::of({&version.policies});
  job.records = true;
  return ask<Recording>(job, run_spec, Reply::Kind::recording);
}

}  // namespace sosie::traffic
