#pragma once

#include <set>

#include "subjects/model/violation_replays.hpp"

namespace sosie::subjects {

/// Finds the members and elements for which conditions have the values that broke a goal.
class ViolationMembers {
 public:
  /// The arguments must outlive it.
  ViolationMembers(const EntityTable& entity_table, const ViolationReplays& replays)
      : entity_table_(entity_table), model_(entity_table.model()), replays_(replays) {}

  /// Names an element of a binder's domain, as `PathWitness` gives it.
  void add_element(const Binder& binder, Word element);
  /// `condition`, which has no free variable, is known to have this value at this time. If
  /// `has_member`, it is about a member that is named already, and the others in it are not named.
  void add_condition(const Expr& condition, bool holds, double time, bool has_member);
  /// The same for a number that is known to be too high, or too low.
  void add_number(const Expr& number, bool is_too_high, double time);

  [[nodiscard]] std::vector<std::size_t> constituents() const {
    return {constituents_.begin(), constituents_.end()};
  }
  [[nodiscard]] const std::vector<explanation::NamedValue>& elements() const { return elements_; }
  /// The parts of the conditions that are the reason, with elements in the place of variables.
  [[nodiscard]] const std::vector<Expr>& reasons() const { return reasons_; }

 private:
  /// Where in a run a part of a condition is looked at.
  struct Context {
    double time = 0;
    bool has_member = false;
  };

  /// One element of an aggregate that passes its filter, with the aggregate's value for it.
  struct Term {
    Expr element;
    Word value = 0;
  };

  std::optional<std::vector<Word>> values_of(std::vector<Expr> scalars, const Context& context);
  void descend(const Expr& condition, bool holds, const Context& context);
  void descend_connective(const Expr& condition, bool holds, const Context& context);
  void descend_comparison(const Expr& comparison, bool holds, const Context& context);
  void descend_number(const Expr& number, bool is_too_high, const Context& context);
  void descend_terms(const Expr& aggregate, bool holds, const Context& context);
  std::vector<Expr> elements_of(const Expr& domain, const Context& context);
  std::vector<Term> terms_of(const Expr& aggregate, const Context& context);
  /// Gives the context of what is said about this element.
  Context name(VariableId variable, const Expr& element, Context context);
  void add_reason(const Expr& part, const Context& context);

  const EntityTable& entity_table_;
  const Model& model_;
  const ViolationReplays& replays_;
  int replays_made_ = 0;
  std::set<std::size_t> constituents_;
  std::vector<explanation::NamedValue> elements_;
  std::set<std::pair<std::string, std::string>> named_elements_;
  std::vector<Expr> reasons_;
};

/// The element as an expression: a number, or for a group the member with this index.
Expr element_of(const Expr& domain, Word element);

/// Puts a value in the place of each use of a local variable.
Expr substituted(Expr expression, VariableId variable, const Expr& value);

}  // namespace sosie::subjects
