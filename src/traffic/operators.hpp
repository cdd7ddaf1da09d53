#pragma once

#include "mutation/mutant.hpp"
#include "mutation/values.hpp"
#include "traffic/policy.hpp"

namespace sosie::traffic {

/// They depend on the file alone, and not on a network.
std::vector<mutation::Mutant> mutants_of(const Policies& policies,
                                         const mutation::ReplacementValues& values);

}  // namespace sosie::traffic
