#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/xml/kind.hpp"
#include "runs/runner.hpp"
#include "subjects/timing.hpp"
#include "support/source.hpp"

namespace sosie::subjects {

/// `lts` stands for all four commands on transition systems.
enum class Command : std::uint8_t {
  check,
  simulate,
  localize,
  explain,
  slice,
  mutate,
  generate,
  test,
  convert,
  lts
};

std::string_view name_of(Command command);

/// The file that a command works on.
class SubjectFile {
 public:
  SubjectFile() = default;
  explicit SubjectFile(std::string path) : path_(std::move(path)) {}

  /// Only the content can tell what a pipe without an ending holds, and a pipe can be read only
  /// once. So this reads such a one, and keeps its text. Throws `InputError`.
  void read_if_piped();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] xml::Kind xml_kind() const;
  /// Throws `InputError` if the file is missing, too large or not text.
  const Source& load(Sources& sources) const;

 private:
  std::string path_;
  std::optional<std::string> piped_text_;
};

/// What one call of the program asks for, as far as that is the same for all kinds of subject.
struct Call {
  Command command = Command::check;
  /// For `test`, this is what the tests run against.
  SubjectFile file = {};
  /// The files and folders of tests.
  std::vector<std::string> tests = {};
  /// The file or folder of `-o`.
  std::optional<std::string> output = {};
  std::uint64_t seed = 0;
  /// All names of the options that were given, short and long.
  std::set<std::string> given = {};
  Execution execution = {};
  OnProgress on_progress = {};

  [[nodiscard]] bool has(const std::string& option) const { return given.contains(option); }
  [[nodiscard]] const std::atomic<bool>& interrupt() const;

  /// Throws `InputError` if one of these options was given. `reason` has a `{}` for its name.
  void refuse_any(const std::vector<std::string>& options, std::string_view reason) const;
  /// Throws `InputError` if any option but these was given. `reason` has a `{}` for its name.
  void allow_only(const std::vector<std::string>& options, std::string_view reason) const;
};

}  // namespace sosie::subjects
