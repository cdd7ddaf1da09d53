#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>
#include "commands/handler.hpp"

namespace sosie::cli {

enum class Format : std::uint8_t { text, csv, json };

/// How the result of a command is printed, and which reports on it are written.
struct OutputOptions {
  Format format = Format::text;
  bool quiet = false;
  /// The most entries of each list in the text.
  std::int64_t top = 10;
  std::optional<std::string> report_file;
  std::optional<std::string> junit_file;
  std::optional<std::string> stryker_file;
  std::optional<std::string> dot_file;
  std::optional<std::string> saved_spectra_file;
};

/// A command line that has been parsed and checked. The commands and the subjects hold the values
/// of their own options.
struct Arguments {
  subjects::Call call;
  OutputOptions output;
  /// The files and folders that the command line names, and that the command reads.
  std::vector<std::string> inputs;
  bool drew_seed = false;

  /// All kinds of subject, of which the handler has recognised one.
  subjects::Subjects kinds;
  commands::Handlers handlers;
  /// The one of those handlers that is called.
  commands::Handler* handler = nullptr;
};

/// Throws `InputError` on wrong usage. Empty if help or the version was asked for, and printed.
std::optional<Arguments> parse_arguments(std::vector<std::string> words, std::ostream& out,
                                         int usual_threads = available_threads());

}  // namespace sosie::cli
