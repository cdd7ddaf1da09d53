#pragma once

#include "formats/energy/signals/recording.hpp"
#include "subjects/call.hpp"
#include "subjects/energy/comparison.hpp"
#include "subjects/timing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

struct TestRunOptions {
  /// This takes the place of the thresholds in the tests.
  std::optional<energy::SignalThreshold> threshold = {};
  energy::RecordingOptions recording = {};
};

struct TestReport {
  struct Result {
    std::string test;
    bool has_passed = false;
    std::string detail;
    /// Empty if the model failed.
    std::optional<energy::Deviation> deviation = {};
    double time = 0;  ///< when the deviation occurs
    mutation::Plot plot = {};
  };

  std::string against;
  std::vector<Result> results = {};
  std::vector<std::string> notes = {};
  std::vector<Diagnostic> warnings = {};
  Timing timing = {};

  [[nodiscard]] std::int64_t failures() const;
};

// These two run the tests of the call against its file. They throw `InputError` on wrong input.
TestReport test_architecture(const Call& call, const TestRunOptions& options);
/// The file is a recording, or a folder with a recording for each test.
TestReport test_recordings(const Call& call, const TestRunOptions& options);

}  // namespace sosie::subjects
