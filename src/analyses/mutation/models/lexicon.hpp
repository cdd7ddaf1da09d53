#pragma once

#include <map>

#include "formats/common/mutation_sites.hpp"
#include "model/model.hpp"

namespace sosie::mutation {

/// What the words of a model's text mean, and what else could stand in their places.
class Lexicon {
 public:
  Lexicon(const MutationSites& mutation_sites, const Model& model);
  /// For a subject without constituents, whose expressions are these.
  Lexicon(const MutationSites& mutation_sites, const std::vector<Expr>& values);

  /// Null for text that is worked out before a run, such as the value of a constant.
  [[nodiscard]] const Type* type_of(const syntax::Expr& written) const;
  /// Null if it is built in, or unknown.
  [[nodiscard]] const MutationSites::Declared* find(const std::string& name, const Span& use) const;
  /// The names of the same kind and sort that are declared next before and after it, and can be
  /// used there. With all of them, mutants would grow with the square of the model.
  [[nodiscard]] std::vector<std::string> neighbours_of(const MutationSites::Declared& declared,
                                                       const Span& use) const;
  /// The same for the field of a record, or the variable of a constituent.
  [[nodiscard]] std::vector<std::string> neighbours_of_field(const syntax::Expr& written) const;

 private:
  using Family = std::vector<const MutationSites::Declared*>;

  void note_types(const Expr& root);

  const MutationSites& mutation_sites_;
  const Model* model_ = nullptr;
  std::map<std::pair<std::uint32_t, std::uint32_t>, TypeRef> types_;
  std::multimap<std::string, const MutationSites::Declared*> by_name_;
  std::map<std::pair<MutationSites::Declared::Kind, std::string>, Family> families_;
};

/// The entries before and after this one, going round at the ends.
std::vector<std::string> neighbours_in(const std::vector<std::string>& names,
                                       const std::string& name);

}  // namespace sosie::mutation
