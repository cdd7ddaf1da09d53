#pragma once

#include <vector>

#include "engine/lower/monitor.hpp"

namespace sosie::engine {

/// The atoms of a nested formula, by the `for_all` that they stand in. It writes the code that
/// computes them, and that tells the goal's `PathEvaluator` when those of a member change.
class MemberAtoms {
 public:
  MemberAtoms(CodeGenerator& codegen, const PathFormula& formula, const Value& goal);

  /// The atoms outside all binders as a word, in which each has the bit of its position.
  Value outer_atoms() { return word_of(outermost_); }
  [[nodiscard]] std::vector<const Expr*> outer_conditions() const;
  /// Notes the atoms of every member. The evaluator must have begun the run.
  void note(const Sojourn& sojourn);

 private:
  struct Atom {
    unsigned number = 0;
    const Expr* condition = nullptr;
  };

  /// A `for_all` with what stands directly in it, or the formula outside all binders.
  struct Scope {
    const Binder* binder = nullptr;
    Atom filter = {};
    /// Whether it stands under a temporal operator. If not, its filter counts only at tick 0.
    bool is_later = false;
    std::vector<Atom> atoms = {};
    std::vector<Scope> inner = {};
    /// The `previous` nodes of the filter and of the atoms, outer ones first.
    std::vector<const Expr*> previous_of_filter = {};
    std::vector<const Expr*> previous_of_atoms = {};
    /// Each instance has `stride` cells from here on.
    Address cells = {};
    Cell stride = 0;
  };

  /// One element of a scope, within one element of each scope around it.
  struct Instance {
    Value number;
    Value history;
    Value is_selected;
  };

  void gather(const PathFormula& formula, std::size_t depth, bool is_later, Scope& scope);
  void allocate(Scope& scope, Cell outer_instances);
  Value word_of(const Scope& scope);
  void note_scope(const Scope& scope, const Instance& outer, const Sojourn& sojourn);
  void note_instance(const Scope& scope, const Instance& outer, const Value& number,
                     const Value& element, const Sojourn& sojourn);
  void with_previous(const std::vector<const Expr*>& nodes, const Address& first,
                     const Value& is_first, const Emit& body);

  CodeGenerator& codegen_;
  Builder& code_;
  Value goal_;
  unsigned next_atom_ = 0;
  Scope outermost_;
};

}  // namespace sosie::engine
