#pragma once

#include "formats/common/outline.hpp"

namespace sosie::mutation {

/// The constants, formulas and functions that these texts use, directly or through each other, and
/// through labels and rewards. A change in one would change the question, and not just the answer.
std::set<PartId> definitions_behind(std::vector<Span> texts, const Outline& outline,
                                    bool has_rewards);

}  // namespace sosie::mutation
