#include "subjects/traffic/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "subjects/suite_folder.hpp"
#include "subjects/traffic/generated_files.hpp"
#include "subjects/traffic/generator.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

namespace files = std::filesystem;

constexpr std::int64_t usual_count = 10;

GenerateReport::WrittenTest entry_for(const std::string& path, const traffic::GeneratedTest& test) {
  std::vector<std::string> counts;
  JsonFields types;
  for (const auto& [type, count] : test.types) {
    counts.push_back(fmt::format("{} {}", count, type));
    types.push_back({type, count});
  }
  return {path,
          {with_commas(test.vehicles), fmt::format("{:.2f}", test.demand), first_few(counts)},
          {{"vehicles", test.vehicles}, {"demand", test.demand}, {"types", types}}};
}

class ScenarioGeneration {
 public:
  ScenarioGeneration(const ScenarioOptions& tests, const GenerateOptions& options,
                     files::path folder, mutation::Session& session, GenerateReport& report)
      : count_(options.count.value_or(usual_count)),
        folder_(std::move(folder)),
        session_(session),
        report_(report),
        policies_(read_policies(tests)),
        testbed_(tests.paths, tests.conditions, session) {}

  void run() {
    if (session_.is_stopping()) {
      return;
    }
    report_.warnings = testbed_.warnings();
    std::ranges::move(testbed_.check(policies_), std::back_inserter(report_.warnings));
    for (std::int64_t number = 1; number <= count_; ++number) {
      require_replaceable(folder_ / (test_name(number) + ".sumocfg"));
      require_replaceable(folder_ / (test_name(number) + ".rou.xml"));
    }
    std::vector<traffic::Recording> recordings(testbed_.tests().size());
    session_.for_each(recordings.size(), [&](std::size_t base) {
      recordings[base] =
          testbed_.record({base}, {"no policies", {}}).value_or(traffic::Recording{});
    });
    std::vector<traffic::GeneratedTest> tests(static_cast<std::size_t>(count_));
    session_.for_each_on_worker_slots(tests.size(), [&](std::size_t at) {
      const std::size_t base = at % recordings.size();
      tests[at] = traffic::generate_traffic(
          testbed_, base, recordings[base],
          random::run_key(report_.seed, static_cast<std::int64_t>(at) + 1));
    });
    if (session_.is_stopping()) {
      return;
    }
    write_tests(std::move(tests));
    warn_of_earlier_tests();
  }

 private:
  traffic::Policies read_policies(const ScenarioOptions& tests) {
    traffic::Policies policies = traffic::read_policies(sources_.load(report_.subject));
    if (tests.paths.empty()) {
      throw InputError("tests are made from a scenario", "name a .sumocfg file with --tests");
    }
    return policies;
  }

  void require_replaceable(const files::path& path) const {
    for (const traffic::ScenarioTest& base : testbed_.tests()) {
      if (std::ranges::any_of(base.scenario.inputs, [&](const std::string& input) {
            return is_same_file(input, path);
          })) {
        throw InputError::about_file(path,
                                     "the tests are made from this file; choose another folder");
      }
    }
    if (!bytes_of(path).empty() && !is_as_generated(path, traffic::checksum_in)) {
      throw InputError::about_file(
          path,
          "this file is not as it was generated, so it is not replaced; choose another folder");
    }
  }

  void warn_of_earlier_tests() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (std::int64_t number = count_ + 1;
         files::exists(folder_ / (test_name(number) + ".sumocfg"), ignored); ++number) {
      names.push_back(test_name(number));
    }
    if (!names.empty()) {
      report_.warnings.push_back(fmt::format("{} also holds earlier tests, which stay: {}",
                                             folder_.string(), first_few(names)));
    }
  }

  void write_tests(std::vector<traffic::GeneratedTest> tests) {
    std::vector<FileText> texts;
    for (std::size_t at = 0; at < tests.size(); ++at) {
      traffic::GeneratedTest& test = tests[at];
      const traffic::Scenario& base = testbed_.tests()[at % testbed_.tests().size()].scenario;
      const std::string name = test_name(static_cast<std::int64_t>(at) + 1);
      const std::string path = folder_ / (name + ".sumocfg");
      texts.push_back({folder_ / (name + ".rou.xml"), std::move(test.routes)});
      texts.push_back({path, traffic::configuration_for(base, folder_, name + ".rou.xml")});
      report_.tests.push_back(entry_for(path, test));
    }
    write_suite(folder_, {std::move(texts)}, traffic::checksum_in);
  }

  std::int64_t count_;
  files::path folder_;
  mutation::Session& session_;
  GenerateReport& report_;
  Sources sources_;
  traffic::Policies policies_;
  traffic::Testbed testbed_;
};

}  // namespace

GenerateReport generate_scenarios(const Call& call, const ScenarioOptions& tests,
                                  const GenerateOptions& options, const ScoreTests& score) {
  const Stopwatch stopwatch;
  GenerateReport report{
      call.file.path(),
      call.seed,
      {"", {true, false, false, true}, {{"test", "vehicles", "demand", "types"}}}};
  mutation::Store no_store(std::nullopt, "");
  mutation::Session session(session_options(call.execution, {}), no_store);
  ScenarioGeneration(tests, options, call.output.value_or("."), session, report).run();
  if (options.scores && !session.is_stopping()) {
    std::vector<std::string> written(report.tests.size());
    std::ranges::transform(report.tests, written.begin(), &GenerateReport::WrittenTest::path);
    report.campaign = score(written);
    session.steps += report.campaign->effort.steps;
    for (const Diagnostic& warning : report.campaign->warnings) {
      add_once(report.warnings, warning);
    }
  }
  report.effort = SessionCost::of(session, stopwatch);
  return report;
}

}  // namespace sosie::subjects
