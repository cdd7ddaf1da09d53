#pragma once

#include "formats/common/reader.hpp"
#include "mutation/mutant.hpp"
#include "mutation/values.hpp"

namespace sosie::mutation {

/// The eight operators for policies, on a model. `outline` is the reader's.
std::vector<Mutant> mutants_of(const Reader& reader, const Outline& outline,
                               const std::set<PartId>& spared, const ReplacementValues& values);

/// The constants, formulas and functions that these texts use, directly or through each other, and
/// through labels and rewards. A change in one would change the question, and not just the answer.
std::set<PartId> definitions_behind(std::vector<Span> texts, const Outline& outline,
                                    bool has_rewards);

}  // namespace sosie::mutation
