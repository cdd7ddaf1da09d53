#pragma once

#include "analyses/mutation/mutant.hpp"
#include "analyses/mutation/values.hpp"
#include "formats/machines/machine.hpp"
#include "formats/machines/operator_names.hpp"

namespace sosie::machines {

/// Those of operator_names.hpp, and then those on expressions. The partial criterion has no faults
/// in restarts and ignored inputs.
std::vector<std::string> operator_names(bool is_partial);

/// Each is an edit of the machine's main file.
std::vector<mutation::Mutant> mutants_of(const Machine& machine, const Alphabet& alphabet,
                                         const mutation::ReplacementValues& values);

}  // namespace sosie::machines
