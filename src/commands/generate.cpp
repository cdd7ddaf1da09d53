#include "commands/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "commands/architecture.hpp"
#include "formats/machines/read.hpp"
#include "subjects/traffic/generated_files.hpp"
#include "subjects/traffic/generator.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

namespace files = std::filesystem;

constexpr std::int64_t usual_count = 10;

class GenerateCommand {
 public:
  GenerateCommand(const TestOptions& tests, const GenerateOptions& options,
                  mutation::Session& session, GenerateReport& report)
      : count_(options.count.value_or(usual_count)),
        folder_(options.folder.value_or(".")),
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
      require_replaceable(folder_ / (name_of(number) + ".sumocfg"));
      require_replaceable(folder_ / (name_of(number) + ".rou.xml"));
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
  traffic::Policies read_policies(const TestOptions& tests) {
    const Source& source = sources_.load(report_.subject);
    if (!traffic::is_policy_file(source.name)) {
      throw InputError::about_file(
          source.name,
          "tests are generated for state machines, action systems, traffic policies and EAST-ADL "
          "models, and this is none of them");
    }
    traffic::Policies policies = traffic::read_policies(source);
    if (tests.paths.empty()) {
      throw InputError("tests are made from a scenario", "name a .sumocfg file with --tests");
    }
    return policies;
  }

  static std::string name_of(std::int64_t number) { return fmt::format("test{:02}", number); }

  void require_replaceable(const files::path& path) const {
    for (const traffic::ScenarioTest& base : testbed_.tests()) {
      if (std::ranges::any_of(base.scenario.inputs, [&](const std::string& input) {
            return is_same_file(input, path);
          })) {
        throw InputError::about_file(path,
                                     "the tests are made from this file; choose another folder");
      }
    }
    if (const std::string bytes = bytes_of(path);
        !bytes.empty() && !traffic::is_as_generated(bytes)) {
      throw InputError::about_file(
          path,
          "this file is not as it was generated, so it is not replaced; choose another folder");
    }
  }

  void warn_of_earlier_tests() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (std::int64_t number = count_ + 1;
         files::exists(folder_ / (name_of(number) + ".sumocfg"), ignored); ++number) {
      names.push_back(name_of(number));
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
      const std::string name = name_of(static_cast<std::int64_t>(at) + 1);
      const std::string path = folder_ / (name + ".sumocfg");
      texts.push_back({folder_ / (name + ".rou.xml"), std::move(test.routes)});
      texts.push_back({path, traffic::configuration_for(base, folder_, name + ".rou.xml")});
      report_.tests.push_back({path, test.vehicles, test.demand, test.types});
    }
    files::create_directories(folder_);
    write_files(texts);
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

GenerateReport run_generate(const ModelOptions& subject, const TestOptions& tests,
                            const GenerateOptions& options, const MutateOptions& campaign,
                            const Execution& execution,
                            const std::function<void(const Progress&)>& progress) {
  require_folder(options.folder.value_or("."));
  if (is_architecture_file(subject.path) || machines::is_machine_file(subject.path)) {
    return generate_suite(subject, tests, options, campaign, execution, progress);
  }
  const Stopwatch stopwatch;
  GenerateReport report{subject.path, subject.seed};
  mutation::Store no_store(std::nullopt, "");
  mutation::Session session(session_options(execution, {}), no_store);
  GenerateCommand(tests, options, session, report).run();

  TestOptions written = tests;
  written.paths.resize(report.tests.size());
  std::ranges::transform(report.tests, written.paths.begin(),
                         &GenerateReport::GeneratedScenario::path);
  if (options.scores && !session.is_stopping()) {
    report.campaign = run_mutate(subject, written, campaign, execution, progress);
    session.steps += report.campaign->effort.steps;
    for (const Diagnostic& warning : report.campaign->warnings) {
      add_once(report.warnings, warning);
    }
  }
  report.effort = SessionCost::of(session, stopwatch);
  return report;
}

}  // namespace sosie::commands
