#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>
#include "cli/arguments.hpp"
#include "cli/command_line.hpp"

namespace sosie::cli {

/// The options of one command: its own, those of its output, and those of all kinds of subject.
struct CommandOptions {
  Options all;
  /// The names of those that go with any subject.
  std::set<std::string> common;
  /// The names of those that each subject has declared.
  std::map<const subjects::Subject*, std::set<std::string>> of_subject;
};

/// The options store their values in the handler, in the subjects and in `arguments`.
CommandOptions declare_options(commands::Handler& handler, Arguments& arguments);

}  // namespace sosie::cli
