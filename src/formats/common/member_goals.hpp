#pragma once

#include "model/property.hpp"

namespace sosie {

/// Completes a formula whose `for_all`s have been checked with their variables free. It writes out
/// how absent members are treated, and closes each atom as `PathFormula` describes.
void complete_member_goals(PathFormula& formula);

}  // namespace sosie
