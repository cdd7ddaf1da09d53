#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "subjects/generation.hpp"
#include "support/files.hpp"
#include "support/stored_checksum.hpp"

/// Folders of generated tests. A test replaces only an earlier one that nobody has edited, which a
/// checksum tells. Each format of tests keeps that checksum in a place of its own.
namespace sosie::subjects {

/// Finds the stored checksum of the file at a path. It gives nothing if the file has none.
using ChecksumReader = std::function<std::optional<StoredChecksum>(const std::string& path)>;

/// Whether the file is one that `generate` wrote, and nobody has edited it since.
bool is_as_generated(const std::string& path, const ChecksumReader& read_checksum);

/// The name of the test with this number, without an ending.
std::string test_name(std::int64_t number);

/// All that a new suite changes in its folder.
struct SuiteChange {
  std::vector<FileText> tests = {};
  /// The paths of earlier tests that go.
  std::vector<std::string> surplus = {};
  /// A file that lists the tests, if the format has one.
  std::optional<FileText> index = {};
};

/// Makes the folder, and makes the whole change or none of it. Throws `InputError` if a test that
/// would be replaced or removed has been edited.
void write_suite(const std::filesystem::path& folder, SuiteChange change,
                 const ChecksumReader& read_checksum);

/// How the tests of a kind of subject are stored.
struct SuiteFormat {
  std::string ending;
  ChecksumReader read_checksum;
  /// The name of the file that lists the tests. Empty if there is none.
  std::string index = {};
  /// The subject of the tests that are in the folder, if it is known to be another than this one.
  std::string other_subject = {};
};

/// The tests that a campaign has chosen.
struct ChosenSuite {
  struct ChosenTest {
    std::string name;
    std::string text;
    // These two are as in `GenerateReport::WrittenTest`.
    Row cells = {};
    JsonFields fields = {};
  };

  /// The table has the meaning that it has in `GenerateReport`.
  Grid table;
  std::vector<ChosenTest> tests = {};
  /// The text of the format's index.
  std::string index = {};
};

/// Runs a campaign that chooses tests, and names them by calling `next_name`. It gives nothing if
/// the campaign has not come to its end.
using ChooseSuite = std::function<std::optional<ChosenSuite>(
    Campaign& campaign, const std::function<std::string()>& next_name)>;

/// Lets a campaign choose a suite, and writes that to the folder of `-o`. Earlier tests there make
/// way for it, except those that were edited. Throws `InputError`.
GenerateReport generate_by_campaign(const Call& call, const CampaignOptions& options,
                                    SuiteFormat format, const ChooseSuite& choose);

}  // namespace sosie::subjects
