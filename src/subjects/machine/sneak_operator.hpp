#pragma once

#include <cstddef>
#include <vector>

#include "analyses/mutation/mutant.hpp"
#include "formats/machines/machine.hpp"

namespace sosie::machines {

/// The most pairs of a state and an ignored input that are mutated. If there are more, an evenly
/// spaced sample is taken.
constexpr std::size_t most_ignored_inputs = 5'000;

/// The mutants in which a state reacts to an input that it should ignore: by an output, by
/// restarting a timer, or by a transition. They have no ids yet.
std::vector<mutation::Mutant> sneak_paths(const Machine& machine, const Alphabet& alphabet);

}  // namespace sosie::machines
