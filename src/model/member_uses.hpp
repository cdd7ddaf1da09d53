#pragma once

#include <map>
#include <set>

#include "model/model.hpp"

namespace sosie {

/// The index of a constituent such as `robot[3]`, if it is known before a run.
std::optional<Word> known_index_of(const Expr& member, const Model& model);

/// Finds the constituents whose variables some code reads without first testing that they are
/// present.
class MemberUses {
 public:
  using Owners = std::vector<const Expr*>;

  explicit MemberUses(const Model& model) : model_(model) {}

  /// Analyses more code. Returns the expressions for the constituents whose variables are read
  /// without a test of presence, in that code or in the functions that it calls.
  Owners add(const Expr& root);
  Owners add(const Block& body);

  /// Whether any of the code that has been added tests the presence of this constituent.
  [[nodiscard]] bool asks_if_present(const Expr& member) const {
    return tested_.contains(key_of(member));
  }

  /// Adds to `named` the expressions such as `robot[3]` that `value` may evaluate to or contain.
  /// `seen` collects the expressions that have been visited.
  void trace(const Expr& value, std::set<const Expr*>& seen, Owners& named) const;

 private:
  /// The keys of the constituents that are known to be present.
  using Present = std::set<std::string>;

  void visit(const Expr& node, const Present& present, Owners& unguarded);
  void visit_call(const Expr& call, const Present& present, Owners& unguarded);
  void visit(const Block& block, Present present, Owners& unguarded);
  void visit_branch(const Stmt& branch, Present& present, Owners& unguarded);
  void note_values(const Expr& node);
  void note_write(const Expr& place, const Expr& value);
  /// Extends `present` by the constituents that must be present if `condition` evaluates to
  /// `outcome`.
  [[nodiscard]] Present given(const Expr& condition, bool outcome, Present present) const;
  /// A key that identifies a constituent: its group and index if the index is constant, and
  /// otherwise the text of the expression.
  [[nodiscard]] std::string key_of(const Expr& member) const;

  const Model& model_;
  Present tested_;
  /// The expressions that are assigned to each variable, or to a part of it.
  std::multimap<VariableId, const Expr*> values_;
  std::map<const Block*, Owners> unguarded_in_bodies_;
};

}  // namespace sosie
