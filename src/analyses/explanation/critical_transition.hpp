#pragma once

#include <optional>
#include <vector>

#include "analyses/explanation/violation.hpp"
#include "runs/runner.hpp"

namespace sosie::explanation {

struct CriticalQuestion {
  std::int64_t run = 0;
  bool failing_outcome = false;
  bool is_discrete = false;
  double confidence = 0.95;
};

/// A critical transition without its movers and changes, and the states from which they follow.
struct CriticalStates {
  CriticalTransition transition;
  /// As `Run::state` gives them. They are empty unless a transition was critical.
  std::vector<Word> before = {};
  std::vector<Word> after = {};
};

/// The simulator must have one goal, and runs that can pause. The result is empty if the run does
/// not fail. Throws `Interrupted`, and `InputError` if a clone meets a fault.
std::optional<CriticalStates> find_critical_transition(Simulator& simulator, const Request& request,
                                                       const CriticalQuestion& question,
                                                       const Execution& execution);

}  // namespace sosie::explanation
