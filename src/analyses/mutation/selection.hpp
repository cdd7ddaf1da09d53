#pragma once

#include "analyses/mutation/mutation_subject.hpp"
#include "support/diagnostic.hpp"

namespace sosie::mutation {

/// Which mutants a campaign is about.
struct Selection {
  /// If this is empty, all operators are used, or none if the user gives mutants in `own_folder`.
  std::vector<std::string> operators = {};
  std::optional<std::string> own_folder = {};
  std::vector<std::string> only = {};
  std::vector<std::string> excluded = {};
  std::vector<std::string> values = {};
};

/// Returns the selected mutants, the user's own first. Throws `InputError` for an unknown operator
/// or scope. An excluded id that no mutant has only adds a warning, since an edit of the subject
/// may have removed it.
Catalogue select_mutants(const MutationSubject& mutation_subject, const Selection& selection,
                         Sources& sources, std::vector<Diagnostic>& warnings);

}  // namespace sosie::mutation
