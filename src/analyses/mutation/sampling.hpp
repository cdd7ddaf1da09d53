#pragma once

#include "analyses/mutation/campaign.hpp"

namespace sosie::mutation {

/// Screens mutants and draws the sample. It fills in the entries, the population and the number
/// drawn. The entries are in the order of `mutants`, and those to be run have the status `unknown`.
Findings draw_sample(const MutationSubject& mutation_subject, const Catalogue& mutants,
                     const Plan& plan, Session& session);

}  // namespace sosie::mutation
