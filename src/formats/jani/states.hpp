#pragma once

#include "formats/jani/scope.hpp"

/// The initial state of a JANI model, and the conditions on all its states. All functions throw
/// `InputError`.
namespace sosie::jani {

/// The initial values of the variables of the model, or of an automaton.
class InitialValues {
 public:
  explicit InitialValues(const json::Node& owner);

  /// The variable's `initial-value`, or else the value to which `restrict-initial` fixes it.
  [[nodiscard]] syntax::Expr of(const json::Node& declaration) const;

 private:
  void note_terms(const syntax::Expr& condition);

  std::map<std::string, syntax::Expr> fixed_;
};

/// Checks that the initial state satisfies the `restrict-initial` of `owner`, which is the model or
/// an automaton.
void require_initial(const json::Node& owner, const Names& names, Scope& scope, const Model& model);

/// The conditions that locations keep a transient variable within its bounds, and that no two of
/// them set it at once.
std::vector<Requirement> requirements_on_locations(const Names::Entry& variable, Scope& scope);

}  // namespace sosie::jani
