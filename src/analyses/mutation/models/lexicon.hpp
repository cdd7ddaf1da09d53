#pragma once

#include <map>

#include "analyses/mutation/models/reach_index.hpp"
#include "formats/common/mutation_sites.hpp"
#include "model/model.hpp"

namespace sosie::mutation {

/// The declarations and types of a model's names, and the names that could replace them.
class Lexicon {
 public:
  Lexicon(const MutationSites& mutation_sites, const Model& model);
  /// For a subject that is not a model. `values` are its typed expressions.
  Lexicon(const MutationSites& mutation_sites, const std::vector<Expr>& values);

  /// The type of an expression, or null if it is evaluated before a run, as the value of a constant
  /// is.
  [[nodiscard]] const Type* type_of(const syntax::Expr& written) const;
  /// The declaration that the name refers to at `use`, or null if it is built in or unknown.
  [[nodiscard]] const MutationSites::Declared* find(const std::string& name, const Span& use) const;
  /// The nearest names of the same kind and sort, declared before and after this one, that are
  /// valid at `use`. Trying all such names would make the number of mutants quadratic in the
  /// model's size.
  [[nodiscard]] std::vector<std::string> neighbours_of(const MutationSites::Declared& declared,
                                                       const Span& use) const;
  /// Lists such neighbours for the field of a record, or the variable of a constituent.
  [[nodiscard]] std::vector<std::string> neighbours_of_field(const syntax::Expr& written) const;

 private:
  using NeighboursByName = std::map<std::string, std::vector<std::string>>;

  void note_types(const Expr& root);
  [[nodiscard]] NeighboursByName neighbours_within(const Type& record) const;

  const MutationSites& mutation_sites_;
  const Model* model_ = nullptr;
  std::map<std::pair<std::uint32_t, std::uint32_t>, TypeRef> types_;
  std::map<std::string, ReachIndex> by_name_;
  std::map<std::pair<MutationSites::Declared::Kind, std::string>, ReachIndex> families_;
  /// Filled on demand, for each record that `types_` holds.
  mutable std::map<const Type*, NeighboursByName> field_neighbours_;
};

/// The entries before and after `name`, wrapping around at the ends.
std::vector<std::string> neighbours_in(const std::vector<std::string>& names,
                                       const std::string& name);

}  // namespace sosie::mutation
