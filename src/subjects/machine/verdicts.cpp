#include "subjects/machine/verdicts.hpp"

#include <algorithm>

#include "formats/machines/read.hpp"
#include "subjects/machine/program/driver.hpp"
#include "subjects/machine/testing/model_test_runner.hpp"
#include "subjects/machine/testing/test_files.hpp"

namespace sosie::subjects {
namespace {

using machines::TestVerdict;

VerdictReport::Result result_of(const machines::TestGraph& test,
                                const machines::TestOutcome& outcome,
                                const machines::Alphabet& alphabet) {
  return {test.name,    outcome.verdict,  alphabet.texts(outcome.trace), outcome.expected,
          outcome.came, outcome.messages, outcome.describe(alphabet)};
}

}  // namespace

std::int64_t VerdictReport::count(TestVerdict verdict) const {
  return std::ranges::count(results, verdict, &Result::verdict);
}

VerdictReport test_program(const std::vector<std::string>& paths, const ProgramTestOptions& options,
                           const std::atomic<bool>& interrupt) {
  const Stopwatch stopwatch;
  Sources sources;
  machines::Alphabet alphabet;
  const std::vector<machines::TestGraph> tests =
      read_tests(paths, alphabet, {.interrupt = &interrupt});
  const machines::LabelMap words =
      options.map_file ? machines::LabelMap(sources.load(*options.map_file)) : machines::LabelMap();
  const machines::Driver driver(options.program, words, tests, alphabet);
  VerdictReport report{.against = options.program.command,
                       .warnings = words.likely_typos(alphabet.labels())};
  // One at a time, since a program may drive a device of which there is only one.
  for (const machines::TestGraph& test : tests) {
    machines::TestOutcome outcome{TestVerdict::inconclusive};
    for (std::int64_t made = 0;
         made < options.attempts && outcome.verdict == TestVerdict::inconclusive; ++made) {
      outcome = driver.run(test, interrupt);
    }
    report.results.push_back(result_of(test, outcome, alphabet));
  }
  stopwatch.stop(report.timing);
  return report;
}

VerdictReport test_machine(const std::vector<std::string>& paths, const std::string& against,
                           const MachineOptions& options, const std::atomic<bool>& interrupt) {
  const Stopwatch stopwatch;
  Sources sources;
  machines::Alphabet alphabet;
  const lts::Budget budget = options.for_exploring(&interrupt).budget;
  const machines::Machine machine =
      read_machine(sources.load(against), alphabet, options.for_reading());
  machines::Implementation implementation(machine, alphabet, budget);
  machines::ModelTestRunner test_runner(implementation, alphabet, budget);
  VerdictReport report{.against = against, .warnings = machine.warnings};
  for (const machines::TestGraph& test : read_tests(paths, alphabet, budget)) {
    if (auto warning = unknown_input(test, implementation.inputs(), alphabet)) {
      report.warnings.push_back(std::move(*warning));
    }
    test_runner.run(test);
    report.results.push_back(result_of(test, test_runner.outcome(test), alphabet));
  }
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
