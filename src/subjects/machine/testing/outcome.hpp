#pragma once

#include "subjects/machine/testing/test.hpp"

namespace sosie::machines {

/// How a test has ended, on a model or on a program.
struct TestOutcome {
  TestVerdict verdict = TestVerdict::pass;
  /// The steps before the verdict.
  Trace trace = {};
  /// What the test expected, and what happened instead. Both are empty for a pass.
  std::string expected = {};
  std::string came = {};
  /// The end of what a program has written to its standard error.
  std::string messages = {};

  /// Describes the outcome on one line, which is empty for a pass.
  [[nodiscard]] std::string describe(const Alphabet& alphabet) const;
};

}  // namespace sosie::machines
