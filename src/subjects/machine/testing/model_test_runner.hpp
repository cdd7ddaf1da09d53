#pragma once

#include "subjects/machine/run/implementation.hpp"
#include "subjects/machine/testing/outcome.hpp"

namespace sosie::machines {

/// Runs tests on a model, along every path that the model may take.
class ModelTestRunner {
 public:
  ModelTestRunner(Implementation& implementation, Alphabet& alphabet, const lts::Budget& budget)
      : implementation_(implementation),
        alphabet_(alphabet),
        quiescence_(alphabet.quiescence()),
        budget_(budget) {}

  /// Returns fail if any path fails, or else pass if any path passes, or else inconclusive. Returns
  /// nothing if a limit leaves the verdict open.
  std::optional<TestVerdict> run(const TestGraph& test);
  /// Returns the outcome of the last call of `run`.
  [[nodiscard]] TestOutcome outcome(const TestGraph& test) const;

 private:
  struct Visit {
    Label label;  ///< the label by which it was reached
    lts::State source;
    lts::State node;  ///< `lts::no_state` for a failure
    lts::State state;
  };

  void advance(const TestGraph& test, lts::State at);
  void reach(const TestGraph& test, const Visit& visit);
  void conclude(TestVerdict verdict, lts::State at);

  Implementation& implementation_;
  Alphabet& alphabet_;
  Label quiescence_;
  lts::Budget budget_;
  std::vector<Visit> visits_;
  lts::SequenceTable<lts::State> seen_;
  TestVerdict verdict_ = TestVerdict::inconclusive;
  lts::State end_ = 0;
  std::string limit_;
};

}  // namespace sosie::machines
