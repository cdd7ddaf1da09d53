#pragma once

#include "analyses/mutation/catalogue.hpp"
#include "analyses/mutation/values.hpp"
#include "formats/machines/machine.hpp"
#include "formats/machines/operator_names.hpp"

namespace sosie::machines {

/// Returns the operators of operator_names.hpp, and then those on expressions. The partial
/// criterion leaves out changed restarts and sneak paths.
std::vector<std::string> operator_names(bool is_partial);

/// Returns the mutants of a machine, each of which is an edit of its main file.
mutation::Catalogue mutants_of(const Machine& machine, const Alphabet& alphabet,
                               const mutation::ReplacementValues& values);

}  // namespace sosie::machines
