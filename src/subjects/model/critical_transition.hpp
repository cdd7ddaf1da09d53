#pragma once

#include "runs/runner.hpp"
#include "subjects/model/violation.hpp"

namespace sosie::subjects {

/// Finds the critical transition of a failing run of a Markov chain or of timed automata, whose
/// goal must ask for a probability. Each interval has the given confidence. The progress counts
/// clones, and the threads change no result. It is empty if the job is interrupted, or the run does
/// not fail. Throws `InputError` if a clone meets a fault of the model.
std::optional<explanation::CriticalTransition> critical_transition_in(const LoadedModel& subject,
                                                                      const FailingRun& failing,
                                                                      double confidence,
                                                                      const Execution& execution);

}  // namespace sosie::subjects
