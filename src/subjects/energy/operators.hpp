#pragma once

#include "analyses/mutation/mutant.hpp"
#include "analyses/mutation/values.hpp"
#include "subjects/energy/architecture.hpp"

namespace sosie::energy {

/// Those of Marinescu et al., who call the third ERO too.
inline const std::vector<std::string> operator_names = {"ERO", "PRO", "ETO", "CRO", "CIO", "TRO"};

/// Each adds one change to the side file. A value that the side file would refuse gives none.
std::vector<mutation::Mutant> mutants_of(const Architecture& architecture, const Source& side_file,
                                         const mutation::ReplacementValues& values);

}  // namespace sosie::energy
