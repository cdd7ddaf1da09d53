#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/range.hpp"

/// Options as data: each has its names and its help, and a function that parses and stores its
/// value. From such tables, `cli/` makes the flags, the help, the man page and the completion.
namespace sosie::subjects {

/// Parses the value of an option and stores it. Throws `InputError` if it is wrong.
using StoreValue = std::function<void(const std::string&)>;

/// What users are told who give an option to a kind of subject that does not take it.
struct Refusal {
  /// `{0}` stands for the option's name, and `{1}` for the `noun` of the subject in hand.
  std::string wording = "{0} does not go with {1}";
  /// Whether the subject in hand has no say in the wording.
  bool is_final = false;
};

struct Option {
  enum class Values : std::uint8_t { none, one, one_each_time, many };

  /// The names are written as in `-p,--property`. That of a positional option has no dash.
  std::string names;
  Values values = Values::one;
  std::string value_name;
  std::string help;
  std::string group;
  StoreValue store;
  Refusal refusal = {};
  /// The options that cannot be given with it. They must be declared before it.
  std::vector<std::string> excludes = {};
  bool is_required = false;
  /// Whether its values are files or folders that the command reads, and so must not overwrite.
  bool names_inputs = false;

  /// Its first long name, by which messages call it.
  [[nodiscard]] std::string name() const;
};

/// The options of one command, or those that one kind of subject takes in it. Each function that
/// adds an option returns it. A `target` must outlive the table.
class Options {
 public:
  /// The headings of two groups that each command has. A subject may add to them.
  static constexpr const char* running = "Running";
  static constexpr const char* output = "Output";

  /// Sets the heading in the help for the options that follow.
  void begin_group(std::string title) { group_ = std::move(title); }
  /// Sets the refusal for the options that follow.
  void refuse_elsewhere(Refusal refusal) { refusal_ = std::move(refusal); }
  /// Adds a subject's part to the help of an option that the command itself declares.
  void add_help(const std::string& name, std::string part) { help_parts_[name] = std::move(part); }

  Option& flag(const std::string& names, const std::string& help, const std::function<void()>& set);
  Option& flag(const std::string& names, const std::string& help, bool& target);
  Option& text(const std::string& names, const char* value_name, const std::string& help,
               StoreValue store);
  Option& file(const std::string& names, const std::string& help,
               std::optional<std::string>& target);
  /// Adds an option that may be repeated.
  Option& list(const std::string& names, const char* value_name, const std::string& help,
               std::vector<std::string>& target);
  /// Adds an option that may be repeated, and whose values are also split at commas.
  Option& items(const std::string& names, const char* value_name, const std::string& help,
                std::vector<std::string>& target);
  /// Adds an option that takes all words up to the next option, as files or folders to read.
  Option& paths(const std::string& names, const std::string& help,
                std::vector<std::string>& target);
  Option& time(const std::string& names, const std::string& help, std::optional<double>& target);
  /// The help gets the target's value as the default.
  Option& real(const std::string& names, const Range& range, const std::string& help,
               double& target);
  template <typename Target>
  Option& whole(const std::string& names, std::int64_t least, std::int64_t most,
                const std::string& help, Target& target);

  /// Adds an option of another table. If this one has it already, its values go to both targets.
  void merge(const Option& option);

  [[nodiscard]] const std::deque<Option>& all() const { return options_; }
  std::deque<Option>& all() { return options_; }
  /// All names of all options, short and long.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] const std::map<std::string, std::string>& help_parts() const { return help_parts_; }

 private:
  std::deque<Option> options_;
  std::string group_;
  Refusal refusal_;
  std::map<std::string, std::string> help_parts_;
};

// These four throw `InputError` with the option's name.
[[noreturn]] void refuse_value(std::string_view option, std::string_view wanted,
                               const std::string& text);
std::int64_t read_whole(std::string_view option, std::int64_t least, std::int64_t most,
                        const std::string& text);
double read_real(std::string_view option, const Range& range, const std::string& text);
/// Whether the value is the second of the two words that an option takes.
bool is_second(const char* option, const std::string& value, const std::string& first,
               const std::string& second);

template <typename Target>
Option& Options::whole(const std::string& names, std::int64_t least, std::int64_t most,
                       const std::string& help, Target& target) {
  return text(names, "N", help, [=, &target](const std::string& value) {
    target = static_cast<std::conditional_t<std::is_same_v<Target, int>, int, std::int64_t>>(
        read_whole(names.substr(0, names.find(',')), least, most, value));
  });
}

}  // namespace sosie::subjects
