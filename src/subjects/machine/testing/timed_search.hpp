#pragma once

#include "subjects/machine/testing/search.hpp"

namespace sosie::machines {

/// Whether a mutant of a state machine could differ from it in a way that the model's transition
/// system has no trace for: by an input between two deadlines, by one that is deferred twice, or by
/// one that only the mutant knows.
bool may_differ_beyond_graph(const Machine& model, const Machine& mutant);

/// Searches for a violation of ioco, with any input at any millisecond. The witness may contain
/// waits. With `is_brief`, the effort stays in proportion to the size of the model.
Difference timed_difference(const StateSpace& model, Implementation& mutant, Alphabet& alphabet,
                            const lts::Budget& budget, bool is_brief = false);

}  // namespace sosie::machines
