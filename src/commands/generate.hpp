#pragma once

#include "commands/mutate.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

struct GenerateOptions {
  std::optional<std::string> folder = {};
  /// Of random tests. Where it is empty, the kind of subject decides.
  std::optional<std::int64_t> count = {};
  bool scores = false;
};

struct GenerateReport {
  struct GeneratedScenario {
    std::string path;
    std::int64_t vehicles = 0;
    double demand = 1;
    std::map<std::string, std::int64_t> types = {};
    /// Of a test that a campaign has chosen, which has none of the three above.
    std::string_view origin = {};
    std::vector<std::string> trace = {};
  };

  std::string subject;
  std::uint64_t seed = 0;
  std::vector<GeneratedScenario> tests = {};
  /// Of the new tests; for policies, only if their score was asked for.
  std::optional<MutateReport> campaign = {};
  std::vector<Diagnostic> warnings = {};
  SessionCost effort = {};
};

/// Writes the fewest tests of an architecture or a machine that kill all that its candidates do.
GenerateReport generate_suite(const ModelOptions& subject, const TestOptions& tests,
                              const GenerateOptions& options, MutateOptions campaign,
                              const Execution& execution,
                              const std::function<void(const Progress&)>& progress);

/// Writes that suite, or random tests for policies. Throws `InputError` on wrong input, before it
/// writes any.
GenerateReport run_generate(const ModelOptions& subject, const TestOptions& tests,
                            const GenerateOptions& options, const MutateOptions& campaign,
                            const Execution& execution,
                            const std::function<void(const Progress&)>& progress = {});

}  // namespace sosie::commands
