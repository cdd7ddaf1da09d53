#pragma once

#include "commands/machines/options.hpp"
#include "commands/timing.hpp"
#include "subjects/machine/program/dialogue.hpp"
#include "subjects/machine/testing/outcome.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

struct ProgramTestOptions {
  machines::ProgramOptions program = {};
  std::optional<std::string> map_file = {};
  /// Of a test that is inconclusive.
  std::int64_t attempts = 1;
};

/// Of tests that are traces.
struct VerdictReport {
  struct Result {
    std::string test;
    machines::TestVerdict verdict;
    /// These four are as in `machines::TestOutcome`.
    std::vector<std::string> trace;
    std::string expected;
    std::string came;
    std::string messages;
    /// All that on one line.
    std::string detail;
  };

  std::string against;
  std::vector<Result> results = {};
  std::vector<Diagnostic> warnings = {};
  Timing timing = {};

  [[nodiscard]] std::int64_t count(machines::TestVerdict verdict) const;
};

/// These two throw `InputError` on wrong input.
VerdictReport test_program(const std::vector<std::string>& paths, const ProgramTestOptions& options,
                           const std::atomic<bool>& interrupt);
VerdictReport test_machine(const std::vector<std::string>& paths, const std::string& against,
                           const MachineOptions& options, const std::atomic<bool>& interrupt);

}  // namespace sosie::commands
