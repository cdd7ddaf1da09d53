#pragma once

#include "subjects/machine/testing/search.hpp"
#include "subjects/machine/testing/test.hpp"

namespace sosie::machines {

/// A model, explored once, to which any thread may compare mutants.
class ExploredModel {
 public:
  /// Throws `InputError` on a fault of the model, and if it is too large.
  ExploredModel(const Machine& machine, Alphabet& alphabet, const Exploration& options);

  [[nodiscard]] const StateSpace& state_space() const { return state_space_; }
  [[nodiscard]] const Specification& specification() const { return specification_; }
  /// Whether a test may give any input at any time, as it may to a state machine by default.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

  /// Searches for a violation of ioco by the mutant that a test could detect.
  [[nodiscard]] Difference difference_of(Implementation& mutant) const;
  /// Returns a test that the mutant with this witness can fail.
  [[nodiscard]] TestGraph test_for(const Trace& witness) const;

 private:
  Alphabet& alphabet_;
  lts::Budget budget_;
  bool is_complete_;
  StateSpace state_space_;
  Specification specification_;
};

}  // namespace sosie::machines
