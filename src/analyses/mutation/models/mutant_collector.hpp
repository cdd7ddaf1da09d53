#pragma once

#include "analyses/mutation/catalogue.hpp"
#include "formats/common/mutation_sites.hpp"
#include "formats/common/outline.hpp"

namespace sosie::mutation {

/// Turns the edits that operators propose into mutants, with their scopes and with the labels that
/// keep the random streams of all other draws unchanged.
class MutantCollector {
 public:
  /// Edits within the `spared` parts are ignored.
  MutantCollector(const MutationSites& mutation_sites, const Outline& outline,
                  const std::set<PartId>& spared);

  void add(Mutant mutant);
  void add(const char* op, const Span& span, std::string_view replacement);
  void add_deletion(const MutationSites::Effect& effect);
  /// Adds a mutant that calls `callee` instead. `name` is the span of the present callee's name.
  void add_other_callee(const syntax::Expr& call, const Span& name, const std::string& callee);
  /// Whether a random draw may happen within the span.
  [[nodiscard]] bool draws(const Span& span) const { return !sites_in(span).empty(); }

  std::vector<Mutant> finish() { return list_.finish(); }

 private:
  using Sites = std::vector<const MutationSites::Site*>;

  [[nodiscard]] Sites sites_in(const Span& span) const;
  /// Edits that label each unlabelled call of `callees` with its present rank, in the declaration
  /// `owner` from `offset` on.
  [[nodiscard]] std::vector<Edit> labels_from(std::uint32_t offset, const std::string& owner,
                                              const std::set<std::string>& callees) const;

  const Outline& outline_;
  const std::set<PartId>& spared_;
  /// The calls that may draw, by their source offsets.
  std::map<std::uint32_t, const MutationSites::Site*> sites_;
  std::vector<Token> tokens_;
  MutantList list_;
};

}  // namespace sosie::mutation
