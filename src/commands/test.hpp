#pragma once

#include "commands/timing.hpp"
#include "subjects/energy/comparison.hpp"
#include "subjects/energy/signals/recording.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

struct TestRunOptions {
  /// An architecture, a recording, or a folder with a recording for each test.
  std::string against;
  energy::RecordingOptions recording = {};
};

struct TestReport {
  struct Result {
    std::string test;
    bool has_passed = false;
    std::string detail;
    /// Empty if the model failed.
    std::optional<energy::Deviation> deviation = {};
    double time = 0;  ///< of the deviation
    mutation::Plot plot = {};
  };

  std::string against;
  std::vector<Result> results = {};
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  Timing timing = {};

  [[nodiscard]] std::int64_t failures() const;
};

/// `threshold` takes the place of the tests' own. Throws `InputError` on wrong input.
TestReport run_test(const std::vector<std::string>& paths, const TestRunOptions& options,
                    const std::optional<mutation::SignalThreshold>& threshold);

}  // namespace sosie::commands
