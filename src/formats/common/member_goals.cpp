// Goals for each member, reduced to formulas that know nothing of absent members.
//
// An aggregate skips a member that an event has disabled. So that `all(t in g: G t.ok)` means the
// same as `G all(t in g: t.ok)`, and likewise `any` with `F`, each until that reads a member is
// relativised to the ticks at which it is present: `a U b` becomes `(absent or a) U (present and
// b)`. A `for_all` under a temporal operator runs over those who are present at that tick. One at
// the top runs over the whole team, since a member may join late. A formula that asks `present(t)`
// itself is about absence, and is left as it is.

#include "formats/common/member_goals.hpp"

#include <algorithm>

#include "formats/common/path_formulas.hpp"

namespace sosie {
namespace {

bool is_read_of(const Expr& node, VariableId variable) {
  const auto* read = node.as<expr::Read>();
  return read != nullptr && read->variable == variable;
}

template <typename Predicate>
bool has_node(const PathFormula& formula, const Predicate& is_wanted) {
  bool is_found = false;
  for (const Expr* condition : atoms_of(formula)) {
    for_each_node(*condition, [&](const Expr& node) { is_found = is_found || is_wanted(node); });
  }
  return is_found;
}

bool asks_if_present(const PathFormula& formula, VariableId member) {
  return has_node(formula, [&](const Expr& node) {
    const auto* query = node.as<expr::Query>();
    return query != nullptr && query->fact == expr::Fact::present &&
           is_read_of(node.operands[0], member);
  });
}

Expr presence_of(const Binder& binder) {
  const Span& span = binder.domain.span;
  return make_expr(expr::Query{expr::Fact::present}, bool_type(), span,
                   Expr{expr::Read{binder.variable}, binder.domain.type, span});
}

/// Puts `guard and` or `guard or` before the formula. An atom stays an atom.
void put_guard(PathFormula& formula, Op connective, Expr guard) {
  if (formula.condition) {
    const Span span = formula.condition->span;
    formula.condition = make_expr(expr::Operation{connective}, bool_type(), span, std::move(guard),
                                  std::move(*formula.condition));
    return;
  }
  formula = formula_of(
      connective == Op::both ? PathFormula::Kind::conjunction : PathFormula::Kind::disjunction,
      PathFormula{PathFormula::Kind::atom, std::move(guard)}, std::move(formula));
}

class MemberGoalWriter {
 public:
  /// `is_later` tells whether the formula stands under a temporal operator.
  void complete(PathFormula& formula, bool is_later) {
    if (formula.condition) {
      close(*formula.condition);
    } else if (formula.binder) {
      complete_for_all(formula, *formula.binder, is_later);
    } else {
      const bool is_until = formula.kind == PathFormula::Kind::until;
      if (is_until) {
        skip_absence(formula);
      }
      for (PathFormula& operand : formula.operands) {
        complete(operand, is_later || is_until);
      }
    }
  }

 private:
  struct Enclosing {
    const Binder* binder = nullptr;
    Expr filter;
    bool skips_absence = false;
  };

  void complete_for_all(PathFormula& formula, const Binder& binder, bool is_later) {
    PathFormula& filter = formula.operands[0];
    PathFormula& body = formula.operands[1];
    const bool skips_absence =
        binder.domain.as<expr::Members>() != nullptr && !asks_if_present(body, binder.variable);
    if (skips_absence && is_later) {
      put_guard(filter, Op::both, presence_of(binder));
    }
    Expr condition = filter.condition.value();
    enclosing_.push_back({&binder, bool_literal(true, condition.span), skips_absence});
    complete(filter, is_later);
    enclosing_.back().filter = std::move(condition);
    complete(body, is_later);
    enclosing_.pop_back();
  }

  void skip_absence(PathFormula& until) const {
    for (const Enclosing& outer : enclosing_) {
      const auto is_member = [&](const Expr& node) {
        return is_read_of(node, outer.binder->variable);
      };
      if (!outer.skips_absence || !has_node(until, is_member)) {
        continue;
      }
      const std::optional<Expr>& holds = until.operands[0].condition;
      const auto* literal = holds ? holds->as<expr::Literal>() : nullptr;
      if (literal == nullptr || literal->value == 0) {
        put_guard(until.operands[0], Op::either, negation_of(presence_of(*outer.binder)));
      }
      put_guard(until.operands[1], Op::both, presence_of(*outer.binder));
    }
  }

  void close(Expr& condition) const {
    std::for_each(enclosing_.rbegin(), enclosing_.rend(), [&](const Enclosing& outer) {
      const Span span = condition.span;
      condition =
          make_expr(expr::Aggregate{expr::Fold::all, outer.binder->variable, ""}, bool_type(), span,
                    outer.binder->domain, outer.filter, std::move(condition));
    });
  }

  std::vector<Enclosing> enclosing_;
};

}  // namespace

void complete_member_goals(PathFormula& formula) {
  MemberGoalWriter().complete(formula, false);
}

}  // namespace sosie
