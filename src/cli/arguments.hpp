#pragma once

#include <optional>
#include <ostream>

#include "analyses/localization/experiment.hpp"
#include "commands/check.hpp"
#include "commands/generate.hpp"
#include "commands/lts/systems.hpp"
#include "commands/machines/verdicts.hpp"
#include "commands/simulate.hpp"
#include "commands/slice.hpp"
#include "commands/test.hpp"

namespace sosie::cli {

enum class Command : std::uint8_t {
  check,
  simulate,
  localize,
  slice,
  mutate,
  generate,
  test,
  convert,
  lts,
  lts_merge,
  lts_reduce,
  lts_check,
  lts_compare,
  /// `generate` on a transition system.
  lts_purposes
};
enum class Format : std::uint8_t { text, csv, json };

struct Arguments {
  Command command = Command::check;
  /// All names of the options that were given.
  std::set<std::string> given;
  commands::ModelOptions model;
  estimation::Options check;
  commands::SimulateOptions simulate;
  localization::Options localize;
  commands::SliceOptions slice;
  commands::TestOptions tests;
  commands::MutateOptions mutate;
  commands::GenerateOptions generate;
  commands::TestRunOptions test;
  commands::ProgramTestOptions program;
  commands::LtsOptions lts;
  std::vector<std::string> events;
  std::optional<std::string> other_policies;
  std::optional<std::string> signals_file;
  std::optional<std::string> mutant_file;
  std::optional<std::string> converted_file;
  std::optional<std::string> junit_file;
  std::optional<std::string> stryker_file;
  std::optional<std::string> spectra_file;
  std::optional<std::string> saved_spectra_file;
  std::optional<std::string> dot_file;
  std::optional<std::string> report_file;
  std::int64_t top = 10;
  Format format = Format::text;
  int threads = 1;
  /// Whether it works on a machine or a program, and not through `lts`.
  bool is_on_machine = false;
  bool quiet = false;
  bool drew_seed = false;
};

/// Throws `InputError` on wrong usage. Empty if help or the version was asked for, and printed.
std::optional<Arguments> parse_arguments(std::vector<std::string> words, std::ostream& out,
                                         int usual_threads = available_threads());

}  // namespace sosie::cli
