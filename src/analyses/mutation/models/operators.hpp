#pragma once

#include "analyses/mutation/mutant.hpp"
#include "analyses/mutation/values.hpp"
#include "formats/common/reader.hpp"

namespace sosie::mutation {

/// The eight operators for policies, on a model. `outline` is the reader's.
std::vector<Mutant> mutants_of(const Reader& reader, const Outline& outline,
                               const std::set<PartId>& spared, const ReplacementValues& values);

/// The same on a subject of another kind, whose expressions are `typed`. They get no scopes.
std::vector<Mutant> mutants_of(const MutationSites& mutation_sites, const std::vector<Expr>& typed,
                               const ReplacementValues& values);

}  // namespace sosie::mutation
