#pragma once

#include "analyses/mutation/mutant_ids.hpp"
#include "analyses/mutation/values.hpp"
#include "formats/energy/architecture.hpp"

namespace sosie::energy {

/// The operators of Marinescu et al. They use the name ERO both for energy and for execution time,
/// and we call the second ETO.
inline const std::vector<std::string> operator_names = {"ERO", "PRO", "ETO", "CRO", "CIO", "TRO"};

/// Each mutant appends one change to the side file. A value that the side file would refuse gives
/// no mutant.
std::vector<mutation::Mutant> mutants_of(const Architecture& architecture, const Source& side_file,
                                         const mutation::ReplacementValues& values);

}  // namespace sosie::energy
