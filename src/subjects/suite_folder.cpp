#include "subjects/suite_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/cleanup.hpp"
#include "support/error.hpp"
#include "support/output.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

namespace files = std::filesystem;

/// The numbered tests in a folder. Those that are as `generate` wrote them make way for a new
/// suite, and all others stay.
class NumberedTests {
 public:
  NumberedTests(files::path folder, SuiteFormat format)
      : folder_(std::move(folder)), format_(std::move(format)) {
    std::error_code ignored;
    for (const files::directory_entry& entry : files::directory_iterator(folder_, ignored)) {
      const std::string name = entry.path().stem().string();
      const bool is_numbered = name.starts_with("test") && parse_integer(name.substr(4));
      if (is_numbered && entry.path().extension() == format_.ending) {
        (is_as_generated(entry.path(), format_.read_checksum) ? replaceable_ : kept_).insert(name);
      }
    }
  }

  /// Throws `InputError` if a new suite would replace one of these files, or one in such a folder.
  void require_apart_from(const std::vector<std::string>& inputs) const {
    std::vector<std::string> replaced = paths_of(replaceable_);
    std::error_code ignored;
    if (!format_.index.empty() && files::exists(folder_ / format_.index, ignored)) {
      replaced.push_back(folder_ / format_.index);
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
      name = test_name(++count_);
    } while (kept_.contains(name));
    return name;
  }

  void replace_by(const ChosenSuite& suite, GenerateReport& report) const {
    const std::string& other = format_.other_subject;
    const std::string earlier =
        fmt::format("{}{} in {}", counted(std::ssize(replaceable_), "earlier test"),
                    other.empty() ? "" : " for " + other, folder_.string());
    if (suite.tests.empty() && !replaceable_.empty()) {
      report.warnings.emplace_back("there is no test to take the place of " + earlier);
      return;
    }
    if (replaceable_.size() > suite.tests.size() || !other.empty()) {
      report.warnings.emplace_back("this suite takes the place of " + earlier);
    }
    SuiteChange change;
    std::set<std::string> surplus = replaceable_;
    report.table = suite.table;
    for (const auto& [name, text, cells, fields] : suite.tests) {
      change.tests.push_back({path_of(name), text});
      report.tests.push_back({path_of(name), cells, fields});
      surplus.erase(name);
    }
    change.surplus = paths_of(surplus);
    if (!format_.index.empty()) {
      change.index = {folder_ / format_.index, suite.index};
    }
    write_suite(folder_, std::move(change), format_.read_checksum);
    for (const std::string& path : paths_of(kept_)) {
      report.warnings.emplace_back(
          path + " is not as it was generated, so it stays, and is no part of this suite");
    }
  }

 private:
  [[nodiscard]] std::string path_of(const std::string& name) const {
    return folder_ / (name + format_.ending);
  }

  [[nodiscard]] std::vector<std::string> paths_of(const std::set<std::string>& names) const {
    std::vector<std::string> paths(names.size());
    std::ranges::transform(names, paths.begin(),
                           [&](const std::string& name) { return path_of(name); });
    return paths;
  }

  files::path folder_;
  SuiteFormat format_;
  std::set<std::string> replaceable_;
  std::set<std::string> kept_;
  std::int64_t count_ = 0;
};

}  // namespace

bool is_as_generated(const std::string& path, const ChecksumReader& read_checksum) {
  const std::optional<StoredChecksum> stored = read_checksum(path);
  return stored && std::ranges::any_of(stored->texts, [&](const std::string& text) {
           return stable_hash_of(text).substr(0, stored->length) == stored->digits;
         });
}

std::string test_name(std::int64_t number) {
  return fmt::format("test{:02}", number);
}

void write_suite(const files::path& folder, SuiteChange change,
                 const ChecksumReader& read_checksum) {
  // The caller has looked before its work, but a user may have edited a test since.
  std::set<std::string> touched(change.surplus.begin(), change.surplus.end());
  for (const FileText& test : change.tests) {
    touched.insert(test.path);
  }
  std::error_code ignored;
  for (const std::string& path : touched) {
    if (files::exists(path, ignored) && !files::is_empty(path, ignored) &&
        !is_as_generated(path, read_checksum)) {
      throw InputError::about_file(
          path, "this file has changed during the campaign, so no test is replaced");
    }
  }
  if (change.index) {
    change.tests.push_back(std::move(*change.index));
  }
  files::create_directories(folder);
  const cleanup::Lock lock = cleanup::postpone();
  write_files(change.tests);
  for (const std::string& path : change.surplus) {
    files::remove(path);
  }
}

GenerateReport generate_by_campaign(const Call& call, const CampaignOptions& options,
                                    SuiteFormat format, const ChooseSuite& choose) {
  NumberedTests earlier(call.output.value_or("."), std::move(format));
  earlier.require_apart_from(call.tests);
  if (options.selection.own_folder) {
    earlier.require_apart_from({*options.selection.own_folder});
  }
  std::optional<ChosenSuite> suite;
  MutateReport found = with_campaign(call, options, [&](Campaign& campaign) {
    suite = choose(campaign, [&] { return earlier.next_name(); });
  });
  found.are_tests_minimised = suite.has_value();
  GenerateReport report{.subject = call.file.path(),
                        .seed = call.seed,
                        .warnings = found.warnings,
                        .effort = found.effort};
  report.campaign = std::move(found);
  if (suite && !report.effort.interrupted) {
    earlier.replace_by(*suite, report);
  }
  return report;
}

}  // namespace sosie::subjects
