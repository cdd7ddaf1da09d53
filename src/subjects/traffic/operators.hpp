#pragma once

#include "analyses/mutation/catalogue.hpp"
#include "analyses/mutation/values.hpp"
#include "formats/policies/policy.hpp"

namespace sosie::traffic {

/// The mutants of the policies. They depend on the policy file alone, and not on a network.
std::vector<mutation::Mutant> mutants_of(const Policies& policies,
                                         const mutation::ReplacementValues& values);

}  // namespace sosie::traffic
