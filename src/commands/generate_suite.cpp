// The part of `generate` for architectures and machines, whose tests a campaign chooses.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "commands/generate.hpp"
#include "formats/machines/read.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "support/cleanup.hpp"
#include "support/digest.hpp"
#include "support/output.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

namespace files = std::filesystem;

constexpr std::int64_t usual_random_tests = 100;

/// The numbered tests in a folder. Those that are as `generate` wrote them make way for a new
/// suite, and all others stay.
class SuiteFolder {
 public:
  SuiteFolder(files::path folder, std::string ending,
              std::function<bool(const std::string&)> is_as_generated)
      : folder_(std::move(folder)),
        ending_(std::move(ending)),
        is_as_generated_(std::move(is_as_generated)) {
    std::error_code ignored;
    for (const files::directory_entry& entry : files::directory_iterator(folder_, ignored)) {
      const std::string name = entry.path().stem().string();
      const bool is_numbered = name.starts_with("test") && parse_integer(name.substr(4));
      if (is_numbered && entry.path().extension() == ending_) {
        (is_as_generated_(entry.path()) ? replaceable_ : kept_).insert(name);
      }
    }
  }

  /// Throws `InputError` if a new suite would replace one of these files, or one in such a folder.
  void require_apart_from(const std::vector<std::string>& inputs) const {
    std::vector<std::string> replaced;
    std::ranges::transform(replaceable_, std::back_inserter(replaced),
                           [&](const std::string& name) { return path_of(name); });
    std::error_code ignored;
    if (ending_ == ".aut" && files::exists(folder_ / machines::suite_file, ignored)) {
      replaced.push_back(folder_ / machines::suite_file);
    }
    for (const std::string& input : inputs) {
      for (const std::string& path : replaced) {
        if (is_same_file(path, input) || lies_in_folder(path, input)) {
          throw InputError::about_file(
              path, "this command reads this file, so it is not replaced; choose another folder");
        }
      }
    }
  }

  std::string next_name() {
    std::string name;
    do {
      name = fmt::format("test{:02}", ++count_);
    } while (kept_.contains(name));
    return name;
  }

  void write(const GeneratedSuite& suite, GenerateReport& report) {
    const std::string earlier =
        fmt::format("{}{} in {}", counted(std::ssize(replaceable_), "earlier test"),
                    other_subject.empty() ? "" : " for " + other_subject, folder_.string());
    if (suite.files.empty() && !replaceable_.empty()) {
      report.warnings.push_back("there is no test to take the place of " + earlier);
      return;
    }
    require_unchanged(suite);
    files::create_directories(folder_);
    if (replaceable_.size() > suite.files.size() || !other_subject.empty()) {
      report.warnings.push_back("this suite takes the place of " + earlier);
    }
    std::vector<FileText> texts;
    for (const auto& [name, origin, text, trace] : suite.files) {
      texts.push_back({path_of(name), text});
      report.tests.push_back({.path = path_of(name), .origin = origin, .trace = trace});
      replaceable_.erase(name);
    }
    if (!suite.json.empty()) {
      texts.push_back({folder_ / machines::suite_file, suite.json});
    }
    const cleanup::Lock lock = cleanup::postpone();
    write_files(texts);
    for (const std::string& name : replaceable_) {
      files::remove(path_of(name));
    }
    for (const std::string& name : kept_) {
      report.warnings.push_back(
          path_of(name) + " is not as it was generated, so it stays, and is no part of this suite");
    }
  }

  /// The model of the earlier tests, if it is known to be another.
  std::string other_subject;

 private:
  /// The campaign has taken its time since the first look.
  void require_unchanged(const GeneratedSuite& suite) const {
    std::set<std::string> names = replaceable_;
    for (const auto& file : suite.files) {
      names.insert(file.name);
    }
    std::error_code ignored;
    for (const std::string& name : names) {
      if (files::exists(path_of(name), ignored) && !is_as_generated_(path_of(name))) {
        throw InputError::about_file(
            path_of(name), "this file has changed during the campaign, so no test is replaced");
      }
    }
  }

  [[nodiscard]] std::string path_of(const std::string& name) const {
    return folder_ / (name + ending_);
  }

  files::path folder_;
  std::string ending_;
  std::function<bool(const std::string&)> is_as_generated_;
  std::set<std::string> replaceable_;
  std::set<std::string> kept_;
  int count_ = 0;
};

machines::EarlierSuite suite_in(const files::path& folder) {
  const files::path index = folder / machines::suite_file;
  std::error_code ignored;
  try {
    return files::exists(index, ignored) ? machines::earlier_suite(index)
                                         : machines::EarlierSuite{};
  } catch (const InputError& error) {
    throw error.with_note("so this file is not replaced; choose another folder");
  }
}

/// An .aut file has no room for a mark, so the JSON beside it knows it by its name and digest.
SuiteFolder folder_for_machine(const files::path& folder, const std::string& subject) {
  const machines::EarlierSuite earlier = suite_in(folder);
  SuiteFolder made(folder, ".aut", [digests = earlier.digests](const std::string& path) {
    const auto written = digests.find(files::path(path).stem().string());
    return written != digests.end() &&
           written->second == digest_of(without_carriage_returns(bytes_of(path)));
  });
  if (files::path(earlier.subject).filename() != files::path(subject).filename()) {
    made.other_subject = earlier.subject;
  }
  return made;
}

}  // namespace

GenerateReport generate_suite(const ModelOptions& subject, const TestOptions& tests,
                              const GenerateOptions& options, MutateOptions campaign,
                              const Execution& execution,
                              const std::function<void(const Progress&)>& progress) {
  const std::string place = options.folder.value_or(".");
  SuiteFolder folder = machines::is_machine_file(subject.path)
                           ? folder_for_machine(place, subject.path)
                           : SuiteFolder(place, ".csv", energy::is_as_generated);
  folder.require_apart_from(tests.paths);
  if (campaign.selection.own_folder) {
    folder.require_apart_from({*campaign.selection.own_folder});
  }
  campaign.generation = {options.count.value_or(usual_random_tests),
                         [&] { return folder.next_name(); }};
  const MutateReport found = run_mutate(subject, tests, campaign, execution, progress);
  GenerateReport report{.subject = subject.path,
                        .seed = subject.seed,
                        .campaign = found,
                        .warnings = found.warnings,
                        .effort = found.effort};
  if (found.suite && !found.effort.interrupted) {
    folder.write(*found.suite, report);
  }
  return report;
}

}  // namespace sosie::commands
