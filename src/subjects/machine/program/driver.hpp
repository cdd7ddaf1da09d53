#pragma once

#include "subjects/machine/program/dialogue.hpp"
#include "subjects/machine/testing/outcome.hpp"

namespace sosie::machines {

/// Runs tests, each on a new run of a program.
class Driver {
 public:
  /// If no test of the suite lets time pass, an output may take as long as quiescence does.
  Driver(const ProgramOptions& options, LabelMap words, const std::vector<TestGraph>& suite,
         Alphabet& alphabet);

  /// Throws `InputError` if the shell cannot find the command, and `Interrupted`.
  TestOutcome run(const TestGraph& test, const std::atomic<bool>& interrupt) const;

  struct Timing {
    Milliseconds tolerance = 0;
    Milliseconds quiescence = 0;
    /// How long after its input or timeout an output may come.
    Milliseconds reaction = 0;
    bool is_timed = false;
  };

 private:
  const ProgramOptions& options_;
  LabelMap words_;
  Alphabet& alphabet_;
  Timing timing_;
};

}  // namespace sosie::machines
