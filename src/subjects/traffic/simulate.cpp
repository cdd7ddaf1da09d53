#include "subjects/traffic/simulate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stats/mean.hpp"
#include "subjects/traffic/signals.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using traffic::Metric;
using traffic::quantities;
using traffic::RunResult;
using Results = std::vector<std::optional<RunResult>>;

/// A type may be named as a class is, and a row is about the type alone.
std::optional<double> figure_of(const std::optional<RunResult>& result, const std::string& type,
                                traffic::Quantity quantity) {
  if (!result) {
    return std::nullopt;
  }
  RunResult part{.types = result->types};
  std::erase_if(part.types, [&](const auto& entry) {
    return type != traffic::all_vehicles && entry.first != type;
  });
  return Metric{quantity}.of(part);
}

TrafficReport::Figures<double> means_of(std::span<const std::optional<RunResult>> results,
                                        const std::string& type) {
  TrafficReport::Figures<double> means;
  for (std::size_t at = 0; at < quantities.size(); ++at) {
    stats::Moments sample;
    for (const std::optional<RunResult>& result : results) {
      if (const std::optional<double> figure = figure_of(result, type, quantities.at(at))) {
        sample.add(*figure);
      }
    }
    means.at(at) = sample.count() > 0 ? std::optional(sample.mean()) : std::nullopt;
  }
  return means;
}

TrafficReport::Figures<TrafficReport::Difference> differences_of(const Results& first,
                                                                 const Results& second,
                                                                 const std::string& type,
                                                                 double confidence) {
  TrafficReport::Figures<TrafficReport::Difference> differences;
  for (std::size_t at = 0; at < quantities.size(); ++at) {
    stats::Moments sample;
    for (std::size_t run = 0; run < first.size(); ++run) {
      const std::optional<double> before = figure_of(first[run], type, quantities.at(at));
      const std::optional<double> after = figure_of(second[run], type, quantities.at(at));
      if (before && after) {
        sample.add(*after - *before);
      }
    }
    if (sample.count() > 1) {
      differences.at(at) = {sample.mean(), stats::mean_interval(sample, {}, 1 - confidence)};
    }
  }
  return differences;
}

std::vector<std::string> types_in(const std::vector<Results>& versions) {
  std::set<std::string> types;
  for (const Results& results : versions) {
    for (const std::optional<RunResult>& result : results) {
      for (const auto& entry : result.value_or(RunResult{}).types) {
        types.insert(entry.first);
      }
    }
  }
  std::vector<std::string> names = {std::string(traffic::all_vehicles)};
  names.insert(names.end(), types.begin(), types.end());
  return names;
}

void add_version(const traffic::Version& version, const Results& results,
                 TrafficReport::ScenarioResults& test) {
  TrafficReport::Version& made = test.versions.emplace_back(TrafficReport::Version{version.name});
  for (const std::string& type : test.vehicles) {
    made.figures.push_back(means_of(results, type));
  }
  std::vector<stats::Moments> firings(version.policies.size());
  std::map<std::string, std::int64_t> early_ends;
  std::int64_t removed = 0;
  for (const std::optional<RunResult>& result : results) {
    made.runs.push_back(means_of({&result, 1}, test.vehicles.front()));
    if (result) {
      if (result->end != RunResult::End::emptied) {
        ++early_ends[result->how_it_ends()];
      }
      removed += result->removed;
      for (std::size_t policy = 0; policy < firings.size(); ++policy) {
        firings[policy].add(static_cast<double>(result->firings.at(policy)));
      }
    }
  }
  for (std::size_t policy = 0; policy < firings.size() && firings[policy].count() > 0; ++policy) {
    made.firings.emplace_back(version.policies[policy].id, firings[policy].mean());
  }
  for (const auto& [end, count] : early_ends) {
    test.notes.push_back(
        fmt::format("{}: {} ended {}; stranded vehicles count with their time until then",
                    version.name, counted(count, "run"), end));
  }
  if (removed > 0) {
    test.notes.push_back(
        fmt::format("{}: SUMO removed {} on the way; those count as stranded until the run's end",
                    version.name, counted(removed, "vehicle")));
  }
}

class PolicySimulation {
 public:
  PolicySimulation(const PolicyRunOptions& options, const ScenarioOptions& tests,
                   mutation::Session& session, TrafficReport& report)
      : options_(options),
        session_(session),
        report_(report),
        versions_(read_versions(tests)),
        testbed_(tests.paths, tests.conditions, session) {}

  void run() {
    if (session_.is_stopping()) {
      return;
    }
    if (options_.signals_file &&
        (testbed_.tests().size() > 1 || options_.paths.size() > 1 || options_.runs > 1)) {
      throw InputError("--signals writes one run, of one file of policies in one test");
    }
    report_.warnings = testbed_.warnings();
    std::vector<const traffic::Version*> files;
    for (std::size_t at = 0; at < options_.paths.size(); ++at) {
      std::ranges::move(testbed_.check(versions_[at].policies),
                        std::back_inserter(report_.warnings));
      files.push_back(&versions_[at]);
    }
    session_.expect(std::ssize(versions_) * std::ssize(testbed_.tests()) * options_.runs);
    const std::vector<Results> plain =
        testbed_.run_all(versions_.back(), options_.first_run, options_.runs);
    const std::vector<std::vector<Results>> results = run_beside(plain, files);
    if (options_.signals_file) {
      record({0, options_.first_run, testbed_.timeout_beside(plain[0])});
    }
    for (std::size_t test = 0; test < plain.size() && !session_.is_stopping(); ++test) {
      add_test(testbed_.tests()[test].name, results[test]);
    }
  }

 private:
  std::vector<traffic::Version> read_versions(const ScenarioOptions& tests) {
    std::vector<traffic::Version> versions;
    versions.reserve(options_.paths.size() + 1);
    for (const std::string& path : options_.paths) {
      versions.push_back({path, traffic::read_policies(sources_.load(path))});
    }
    versions.push_back({"no policies", {}});
    if (tests.paths.empty()) {
      throw InputError("policies need a scenario to run in", "name a .sumocfg file with --tests");
    }
    return versions;
  }

  /// Runs the files on the seeds of the `plain` runs, and gives the runs of each test and version.
  std::vector<std::vector<Results>> run_beside(const std::vector<Results>& plain,
                                               const std::vector<const traffic::Version*>& files) {
    const auto runs = static_cast<std::size_t>(options_.runs);
    std::vector<std::vector<Results>> results;
    std::vector<double> timeouts;
    for (const Results& without : plain) {
      results.emplace_back(files.size(), Results(runs)).push_back(without);
      timeouts.push_back(testbed_.timeout_beside(without));
    }
    session_.for_each_on_worker_slots(plain.size() * runs, [&](std::size_t task) {
      const std::size_t test = task / runs;
      Results made = testbed_.run(
          {test, options_.first_run + static_cast<std::int64_t>(task % runs), timeouts[test]},
          files);
      for (std::size_t file = 0; file < files.size(); ++file) {
        results[test][file][task % runs] = std::move(made[file]);
      }
    });
    return results;
  }

  void record(const traffic::RunSpec& run_spec) {
    const traffic::ScenarioTest& test = testbed_.tests().front();
    for (const std::string& input : test.scenario.inputs) {
      if (is_same_file(input, *options_.signals_file)) {
        throw InputError::about_file(*options_.signals_file,
                                     "the scenario reads this file; choose another name");
      }
    }
    if (auto signals = traffic::record_signals(testbed_, run_spec, versions_.front(),
                                               *options_.signals_file)) {
      report_.signals = std::move(signals->file);
      report_.watching_command = std::move(signals->command);
    }
  }

  void add_test(const std::string& name, const std::vector<Results>& results) {
    TrafficReport::ScenarioResults& test =
        report_.tests.emplace_back(TrafficReport::ScenarioResults{name, types_in(results)});
    for (std::size_t version = 0; version < versions_.size(); ++version) {
      add_version(versions_[version], results[version], test);
    }
    for (std::size_t at = 0; options_.runs > 1 && at < test.vehicles.size(); ++at) {
      test.differences.push_back(differences_of(results[report_.compared.first],
                                                results[report_.compared.second], test.vehicles[at],
                                                report_.confidence));
    }
  }

  const PolicyRunOptions& options_;
  mutation::Session& session_;
  TrafficReport& report_;
  Sources sources_;
  std::vector<traffic::Version> versions_;
  traffic::Testbed testbed_;
};

}  // namespace

TrafficReport simulate_policies(const PolicyRunOptions& options, const ScenarioOptions& tests,
                                const Execution& execution,
                                const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  TrafficReport report{tests.conditions.seed, options.first_run, options.runs, options.confidence};
  report.compared = options.paths.size() == 2 ? std::pair(0UL, 1UL) : std::pair(1UL, 0UL);
  mutation::Store no_store(std::nullopt, "");
  mutation::Session session(session_options(execution, progress), no_store);
  PolicySimulation(options, tests, session, report).run();
  report.effort = SessionCost::of(session, stopwatch);
  return report;
}

}  // namespace sosie::subjects
