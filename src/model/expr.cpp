// Evaluates scalar expressions by walking their trees, for constants and for single states of a
// Markov chain. It takes the meaning of each operator from `apply` and `result_check`, so constants
// follow the same rules of arithmetic as a run.

#include "model/expr.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace sosie {
namespace {

Word apply_or_throw(Op op, bool on_reals, Word left, Word right, const Span& span) {
  Word result = 0;
  if (!apply(op, on_reals, left, right, result)) {
    throw InputError(span, describe_fault(op, on_reals, left, right));
  }
  return result;
}

Word evaluate_operation(const Expr& expression, Op op, Arithmetic rules,
                        std::span<const Word> state) {
  const Word left = evaluate(expression.operands[0], rules, state);
  if ((op == Op::both && left == 0) || (op == Op::either && left != 0)) {
    return left;
  }
  const Word right =
      expression.operands.size() > 1 ? evaluate(expression.operands[1], rules, state) : 0;
  const bool on_reals = expression.operands[0].type->is(TypeKind::real);
  const Word result = apply_or_throw(op, on_reals, left, right, expression.span);
  if (const std::optional<Op> check = result_check(rules, op, on_reals)) {
    apply_or_throw(*check, yields_real(op, on_reals), result, 0, expression.span);
  }
  return result;
}

bool can_fold(const Expr& expression) {
  const auto* operation = expression.as<expr::Operation>();
  return expression.as<expr::Literal>() != nullptr ||
         (operation != nullptr && operation->op != Op::multiply_add) ||
         expression.as<expr::Conditional>() != nullptr;
}

}  // namespace

Expr bool_literal(bool value, const Span& span) {
  return {expr::Literal{value ? 1 : 0}, bool_type(), span};
}

Expr int_literal(Word value, const Span& span) {
  return {expr::Literal{value}, int_type(), span};
}

Expr real_literal(double value, const Span& span) {
  return {expr::Literal{to_word(value)}, real_type(), span};
}

Expr negation_of(Expr condition) {
  const Span span = condition.span;
  return make_expr(expr::Operation{Op::logical_not}, bool_type(), span, std::move(condition));
}

const Expr* find_non_constant(const Expr& expression) {
  if (!can_fold(expression)) {
    return &expression;
  }
  for (const Expr& operand : expression.operands) {
    if (const Expr* found = find_non_constant(operand)) {
      return found;
    }
  }
  return nullptr;
}

Word evaluate(const Expr& expression, Arithmetic rules) {
  return evaluate(expression, rules, {});
}

Word evaluate(const Expr& expression, Arithmetic rules, std::span<const Word> state) {
  if (const auto* read = expression.as<expr::Read>(); read != nullptr && !state.empty()) {
    return state[read->variable];
  }
  if (!can_fold(expression)) {
    throw InputError(
        expression.span,
        fmt::format("a constant is needed here, but `{:.60}` is not known before a run",
                    expression.span.text()));
  }
  if (const auto* literal = expression.as<expr::Literal>()) {
    return literal->value;
  }
  if (const auto* operation = expression.as<expr::Operation>()) {
    return evaluate_operation(expression, operation->op, rules, state);
  }
  const bool condition = evaluate(expression.operands[0], rules, state) != 0;
  return evaluate(expression.operands[condition ? 1 : 2], rules, state);
}

}  // namespace sosie
