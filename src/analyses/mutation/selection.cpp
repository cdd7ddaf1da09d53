#include "analyses/mutation/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

std::set<std::string> chosen_operators(const MutationSubject& mutation_subject,
                                       const Selection& selection) {
  const std::vector<std::string> known = mutation_subject.operators();
  std::set<std::string> chosen;
  if (selection.operators.empty() && !selection.own_folder) {
    chosen.insert(known.begin(), known.end());
  }
  for (const std::string& name : selection.operators) {
    const auto found = std::ranges::find(known, lower_case(name), lower_case);
    if (found != known.end()) {
      chosen.insert(*found);
    } else if (lower_case(name) == "all") {
      chosen.insert(known.begin(), known.end());
    } else {
      throw InputError(fmt::format("there is no operator `{}`", name),
                       "the operators are " + join(known, ", "));
    }
  }
  return chosen;
}

void confine(Catalogue& mutants, const std::vector<std::string>& only) {
  if (only.empty()) {
    return;
  }
  std::set<std::string> scopes;
  for (std::size_t at = 0; at < mutants.size(); ++at) {
    scopes.insert(mutants.pattern(at).scopes.begin(), mutants.pattern(at).scopes.end());
  }
  for (const std::string& name : only) {
    if (!scopes.contains(name)) {
      const std::vector<std::string> known(scopes.begin(), scopes.end());
      const std::string nearest = suggest(name, known);
      throw InputError(fmt::format("--only: nothing named `{}` has mutants", name),
                       nearest.empty() ? "there are " + first_few(known) +
                                             "; in a model, what the goals use has none"
                                       : nearest);
    }
  }
  mutants.erase_if([&](const Mutant& mutant) {
    return std::ranges::find_first_of(mutant.scopes, only) == mutant.scopes.end();
  });
}

}  // namespace

Catalogue select_mutants(const MutationSubject& mutation_subject, const Selection& selection,
                         Sources& sources, std::vector<Diagnostic>& warnings) {
  const std::set<std::string> operators = chosen_operators(mutation_subject, selection);
  Catalogue made = mutation_subject.catalogue(ReplacementValues(selection.values));
  std::vector<Mutant> own;
  if (selection.own_folder) {
    own = mutation_subject.users_mutants(*selection.own_folder, sources);
  }
  for (const std::string& id : selection.excluded) {
    const auto has_id = [&](const Mutant& mutant) { return mutant.id == id; };
    if (!made.find(id) && std::ranges::none_of(own, has_id)) {
      warnings.push_back(fmt::format("--exclude: no mutant has the id `{}`", id));
    }
  }
  confine(made, selection.only);
  made.erase_if([&](const Mutant& mutant) { return !operators.contains(mutant.op); });
  made.prepend(std::move(own));
  return made;
}

}  // namespace sosie::mutation
