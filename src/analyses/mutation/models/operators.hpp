#pragma once

#include "analyses/mutation/mutant.hpp"
#include "analyses/mutation/values.hpp"
#include "formats/common/reader.hpp"

namespace sosie::mutation {

/// Applies the eight mutation operators of policies to a model. `outline` must be the reader's.
std::vector<Mutant> mutants_of(const Reader& reader, const Outline& outline,
                               const std::set<PartId>& spared, const ReplacementValues& values);

/// Applies them to a subject that is not a model, whose typed expressions are `typed`. These
/// mutants have no scopes.
std::vector<Mutant> mutants_of(const MutationSites& mutation_sites, const std::vector<Expr>& typed,
                               const ReplacementValues& values);

}  // namespace sosie::mutation
