#pragma once

#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "subjects/options.hpp"

/// Parses a command line by the tables of options.
namespace sosie::cli {

using subjects::Option;
using subjects::Options;

struct Subcommand {
  /// One word, or two for a command within an earlier one.
  std::string name;
  std::string help;
  Options options = {};
};

/// The words that may follow `outer`, which is empty or ends with a space.
std::vector<std::string> commands_within(const std::string& outer,
                                         const std::vector<Subcommand>& commands);

struct ParsedWords {
  /// The position of the command in the list.
  std::size_t command = 0;
  /// All names of the options that were given.
  std::set<std::string> given;
};

/// Stores the values of the words. Throws `InputError` on wrong usage. Empty if help or the version
/// was asked for, and printed.
std::optional<ParsedWords> parse_words(std::vector<std::string> words,
                                       const std::vector<Subcommand>& commands, std::ostream& out);

}  // namespace sosie::cli
