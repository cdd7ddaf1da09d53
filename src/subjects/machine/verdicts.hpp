#pragma once

#include "subjects/machine/machine_options.hpp"
#include "subjects/machine/program/dialogue.hpp"
#include "subjects/machine/testing/outcome.hpp"
#include "subjects/timing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct ProgramTestOptions {
  machines::ProgramOptions program = {};
  std::optional<std::string> map_file = {};
  /// How often a test is run while it is inconclusive.
  std::int64_t attempts = 1;
};

/// The verdicts of tests on a machine or a program.
struct VerdictReport {
  struct Result {
    std::string test;
    machines::TestVerdict verdict;
    /// These four are as in `machines::TestOutcome`.
    std::vector<std::string> trace;
    std::string expected;
    std::string came;
    std::string messages;
    /// The trace, what was expected and what came, on one line.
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

}  // namespace sosie::subjects
