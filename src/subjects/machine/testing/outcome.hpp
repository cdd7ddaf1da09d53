#pragma once

#include "subjects/machine/testing/test.hpp"

namespace sosie::machines {

/// How a test has ended, on a model or on a program.
struct TestOutcome {
  TestVerdict verdict = TestVerdict::pass;
  /// What has happened before the end.
  Trace trace = {};
  /// These two are empty for a pass.
  std::string expected = {};
  std::string came = {};
  /// The last that a program has written to its standard error.
  std::string messages = {};

  /// On one line; empty for a pass.
  [[nodiscard]] std::string describe(const Alphabet& alphabet) const;
};

}  // namespace sosie::machines
