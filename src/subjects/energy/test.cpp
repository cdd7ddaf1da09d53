#include "subjects/energy/test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "formats/table/workbooks.hpp"
#include "subjects/energy/loading.hpp"
#include "subjects/energy/mutant_checker.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

namespace files = std::filesystem;
using energy::SignalTest;
using PathsByStem = std::map<files::path, std::vector<std::string>>;

class TestCommand {
 public:
  TestCommand(const Call& call, const TestRunOptions& options, TestReport& report)
      : paths_(table::tables_in(call.tests)),
        against_(call.file),
        options_(options),
        threshold_(options.threshold),
        report_(report) {}

  void run_on_model() {
    const energy::LoadedArchitecture design = load_design(against_, sources_, report_.warnings);
    energy::Replayer replayer(design.architecture);
    for (const SignalTest& test : load_tests(&design.architecture)) {
      const energy::Response response = replayer.run(test.stimulus);
      if (const auto& fault = response.fault) {
        report_.results.push_back({.test = test.name,
                                   .detail = render(located(fault->span, fault->cause)),
                                   .plot = plot_of(response.energy, test, fault->cause)});
      } else {
        add_result(test, response.energy);
      }
    }
  }

  void run_on_recordings() {
    // A recording may lie among the tests.
    if (paths_.size() > 1) {
      std::erase_if(paths_, [&](const auto& path) { return is_same_file(path, against_.path()); });
    }
    const std::vector<SignalTest> tests = load_tests(nullptr);
    std::error_code ignored;
    if (files::is_directory(against_.path(), ignored)) {
      PathsByStem recordings;
      for (const std::string& path : table::tables_in({against_.path()})) {
        recordings[files::path(path).stem()].push_back(path);
      }
      for (std::size_t at = 0; at < tests.size(); ++at) {
        Sources sources;
        compare(tests[at], open_recording(recording_for(paths_[at], recordings), sources));
      }
      return;
    }
    const energy::RecordingFile recording = open_recording(against_.path(), sources_);
    if (tests.size() > 1 && !recording.has_several_tests()) {
      throw InputError::about_file(
          against_.path(),
          fmt::format("this records one run, and there are {} tests", tests.size()))
          .with_note(
              "name its test alone, give it a column `test`, or name a folder of recordings "
              "that are named as the tests are");
    }
    std::ranges::for_each(tests, [&](const SignalTest& test) { compare(test, recording); });
  }

 private:
  std::vector<SignalTest> load_tests(const energy::Architecture* architecture) {
    std::vector<SignalTest> tests = read_tests(paths_, architecture, sources_, report_.warnings);
    for (std::size_t at = 0; at < tests.size(); ++at) {
      SignalTest& test = tests[at];
      if (test.expected.empty()) {
        throw InputError::about_file(paths_[at], "this has inputs, but expects no energy")
            .with_note("`sosie simulate MODEL --tests FILE --csv` adds that of a model");
      }
      const auto fallback =
          architecture != nullptr ? architecture->testing.threshold : std::nullopt;
      if (const auto threshold = threshold_ || !test.limits.empty() ? threshold_ : fallback) {
        set_limits(test, *threshold);
      } else if (test.limits.empty()) {
        throw InputError::about_file(paths_[at],
                                     "this has no column `threshold`; give --threshold");
      }
    }
    return tests;
  }

  energy::RecordingFile open_recording(const std::string& path, Sources& sources) {
    return {table::load(path, sources), options_.recording, report_.warnings};
  }

  [[nodiscard]] std::string recording_for(const std::string& test_path,
                                          PathsByStem& recordings) const {
    const files::path name = files::path(test_path).filename();
    for (const std::string& path : recordings[name.stem()]) {
      if (!is_same_file(path, test_path)) {
        return path;
      }
    }
    for (const std::string& path : files_in({against_.path()}, "")) {
      if (files::path(path).stem() == name.stem()) {
        table::refuse_workbook(path);
      }
    }
    throw InputError::about_file(against_.path(), "this folder has no recording " + name.string() +
                                                      ", other than a test itself");
  }

  void compare(const SignalTest& test, const energy::RecordingFile& recording) {
    const auto [readings, note] = recording.read(test, report_.warnings);
    if (std::ranges::count(report_.notes, note) == 0) {
      report_.notes.push_back(note);
    }
    std::vector<double> found;
    std::vector<double> most_favourable;
    for (const auto& [energy, before, after] : readings) {
      most_favourable.push_back(std::clamp(test.expected[found.size()], std::min(before, after),
                                           std::max(before, after)));
      found.push_back(energy);
    }
    TestReport::Result& result = add_result(test, found);
    if (!result.has_passed && !deviation_of(most_favourable, test).exceeds) {
      result.detail += "; the recording's rows are far enough apart there to explain it";
    }
  }

  TestReport::Result& add_result(const SignalTest& test, const std::vector<double>& found) {
    const energy::Deviation deviation = deviation_of(found, test);
    const std::string detail = describe(deviation, test);
    return report_.results.emplace_back(
        TestReport::Result{test.name, !deviation.exceeds, detail, deviation,
                           energy::units_in(test.stimulus.moments.samples[deviation.sample]),
                           plot_of(found, test, detail)});
  }

  std::vector<std::string> paths_;
  const SubjectFile& against_;
  const TestRunOptions& options_;
  const std::optional<energy::SignalThreshold>& threshold_;
  TestReport& report_;
  Sources sources_;
};

TestReport run_tests(const Call& call, const TestRunOptions& options, void (TestCommand::*run)()) {
  const Stopwatch stopwatch;
  TestReport report{call.file.path()};
  table::refuse_workbook(call.file.path());
  TestCommand command(call, options, report);
  (command.*run)();
  remove_repeats(report.warnings);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace

std::int64_t TestReport::failures() const {
  return std::ranges::count(results, false, &Result::has_passed);
}

TestReport test_architecture(const Call& call, const TestRunOptions& options) {
  return run_tests(call, options, &TestCommand::run_on_model);
}

TestReport test_recordings(const Call& call, const TestRunOptions& options) {
  return run_tests(call, options, &TestCommand::run_on_recordings);
}

}  // namespace sosie::subjects
