#pragma once

#include "analyses/mutation/mutation_subject.hpp"
#include "support/diagnostic.hpp"

namespace sosie::mutation {

/// Which mutants a campaign is about.
struct Selection {
  /// By default all, unless there are the user's own.
  std::vector<std::string> operators = {};
  std::optional<std::string> own_folder = {};
  std::vector<std::string> only = {};
  std::vector<std::string> excluded = {};
  std::vector<std::string> values = {};
};

/// The user's own come first. Throws `InputError` for a name that means nothing; an excluded id
/// that no mutant has only adds a warning, since it may have gone with an edit.
std::vector<Mutant> select_mutants(const MutationSubject& mutation_subject,
                                   const Selection& selection, Sources& sources,
                                   std::vector<Diagnostic>& warnings);

}  // namespace sosie::mutation
