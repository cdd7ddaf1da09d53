// Parses expressions and temporal formulas by precedence climbing.
//
// `climb` reads an operand, and then every operator that binds at least as tightly as the level it
// was given. It reads each right operand one level tighter, which groups to the left, or at the
// same level, which groups to the right. The operators come from a table, so one parser serves all
// languages.

#include "formats/common/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "formats/common/typing.hpp"
#include "support/limits.hpp"

namespace sosie {
namespace {

using syntax::binary;
using syntax::Kind;
using syntax::node;

constexpr std::array<std::string_view, 9> binder_functions = {
    "count", "sum", "any", "all", "min", "max", "argmin", "argmax", "weighted"};
constexpr std::array<std::string_view, 5> bound_relations = {"<=", "<", ">=", ">", "="};

template <typename Words>
bool is_among(std::string_view word, const Words& words) {
  return std::ranges::find(words, word) != std::ranges::end(words);
}

/// Joins the terms in a balanced tree, which is valid because `and` and `or` are associative.
/// Generated models chain thousands of terms, and a one-sided tree would be too deep.
syntax::Expr balance(std::string_view text, std::span<syntax::Expr> terms) {
  if (terms.size() == 1) {
    return std::move(terms.front());
  }
  const std::size_t half = (terms.size() + 1) / 2;
  return binary(text, balance(text, terms.first(half)), balance(text, terms.subspan(half)));
}

Precedence tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

/// Sets a flag, and restores its old value at the end of the scope.
class ScopedFlag {
 public:
  ScopedFlag(bool& flag, bool value) : flag_(flag), before_(std::exchange(flag, value)) {}
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;
  ~ScopedFlag() { flag_ = before_; }

 private:
  bool& flag_;
  bool before_;
};

}  // namespace

syntax::Expr ExpressionParser::expression() {
  const DepthGuard guard = cursor_.nest();
  return in_path_ ? until() : conditional();
}

syntax::Expr ExpressionParser::sum() {
  return climb(Precedence::sum);
}

syntax::Expr ExpressionParser::path_formula() {
  const ScopedFlag path(in_path_, true);
  return expression();
}

syntax::Expr ExpressionParser::until() {
  syntax::Expr left = temporal_prefix();
  if (!cursor_.sees("U") && !cursor_.sees("W") && !cursor_.sees("R")) {
    return left;
  }
  const std::string_view letter = cursor_.take().text();
  std::optional<syntax::Expr> bound = time_bound();
  const Span start = left.span;
  const ScopedFlag bare(in_bare_operand_, true);
  syntax::Expr made = node(Kind::temporal, letter, start, std::move(left), temporal_prefix());
  if (bound) {
    adopt(made, std::move(*bound));
  }
  return made;
}

bool ExpressionParser::sees_temporal_prefix() const {
  return in_path_ && (cursor_.sees("F") || cursor_.sees("G") || cursor_.sees("X"));
}

syntax::Expr ExpressionParser::temporal_prefix() {
  if (!sees_temporal_prefix()) {
    return conditional();
  }
  const DepthGuard guard = cursor_.nest();
  const Token& letter = cursor_.take();
  if (dialect_.has_structures && next_operator() != nullptr &&
      !is_among(cursor_.peek().text(), bound_relations)) {
    // `X - y > 0` would otherwise be read as `X (-y > 0)`.
    throw InputError(
        letter.span,
        fmt::format("in a goal, `{}` is a temporal operator, not a name", letter.text()),
        "rename the variable, or put the operator's formula in parentheses");
  }
  std::optional<syntax::Expr> bound = time_bound();
  const ScopedFlag bare(in_bare_operand_, true);
  syntax::Expr made = node(Kind::temporal, letter.text(), letter.span, temporal_prefix());
  if (bound) {
    adopt(made, std::move(*bound));
  }
  return made;
}

std::optional<syntax::Expr> ExpressionParser::time_bound() {
  const Token& first = cursor_.peek();
  if (cursor_.accept("[")) {
    syntax::Expr bound = node(Kind::bound, "[", first.span, conditional());
    cursor_.expect(",");
    adopt(bound, conditional());
    cursor_.expect("]");
    return bound;
  }
  if (!is_among(first.text(), bound_relations)) {
    return std::nullopt;
  }
  cursor_.take();
  return node(Kind::bound, first.text(), first.span, value_before_formula());
}

syntax::Expr ExpressionParser::value_before_formula() {
  const ScopedFlag bound(in_bound_, true);
  return sum();
}

syntax::Expr ExpressionParser::conditional() {
  // Models write lookup tables as long chains `a ? x : b ? y : z`, so a chain is read in a loop and
  // not by recursion.
  std::vector<std::pair<syntax::Expr, syntax::Expr>> cases;
  syntax::Expr last = climb(Precedence::implication);
  while (cursor_.accept("?")) {
    const DepthGuard guard = cursor_.nest();
    cases.emplace_back(std::move(last), rest_of_branch(conditional()));
    cursor_.expect(":");
    last = climb(Precedence::implication);
  }
  if (!cases.empty()) {
    last = rest_of_branch(std::move(last));
  }
  for (; !cases.empty(); cases.pop_back()) {
    auto& [condition, value] = cases.back();
    const Span start = condition.span;
    last =
        node(Kind::conditional, "", start, std::move(condition), std::move(value), std::move(last));
  }
  return last;
}

const BinaryOperator* ExpressionParser::next_operator() const {
  const std::string_view text = cursor_.peek().text();
  const auto found = std::ranges::find(dialect_.operators, text, &BinaryOperator::written);
  if (found != dialect_.operators.end()) {
    return &*found;
  }
  const auto foreign = std::ranges::find(dialect_.foreign, text, &ForeignOperator::written);
  if (foreign != dialect_.foreign.end()) {
    throw InputError(cursor_.peek().span, fmt::format("`{}` is not an operator here", text),
                     std::string(foreign->hint));
  }
  return nullptr;
}

syntax::Expr ExpressionParser::climb(Precedence loosest) {
  syntax::Expr left = prefix();
  for (const BinaryOperator* op = next_operator(); op != nullptr && op->precedence >= loosest;
       op = next_operator()) {
    left = chain(std::move(left), *op);
  }
  return left;
}

syntax::Expr ExpressionParser::chain(syntax::Expr first, const BinaryOperator& op) {
  if (op.meaning == "and" || op.meaning == "or") {
    std::vector<syntax::Expr> terms;
    terms.push_back(std::move(first));
    while (cursor_.accept(op.written)) {
      terms.push_back(climb(tighter(op.precedence)));
    }
    return balance(op.meaning, terms);
  }
  cursor_.take();
  const DepthGuard guard = cursor_.nest();
  const bool groups_right =
      op.precedence == Precedence::implication || op.precedence == Precedence::power;
  return binary(op.meaning, std::move(first),
                climb(groups_right ? op.precedence : tighter(op.precedence)));
}

syntax::Expr ExpressionParser::prefix() {
  const Token& first = cursor_.peek();
  if (sees_temporal_prefix()) {
    if (in_bare_operand_) {
      throw InputError(first.span,
                       "it is unclear how far the temporal operator before this reaches",
                       "add parentheses, as in `(F a) & (F b)` or `F (a & F b)`; F, G and X cannot "
                       "be names in a goal");
    }
    return temporal_prefix();
  }
  const bool is_negation = is_among(first.text(), dialect_.negations);
  if (!is_negation && !cursor_.sees("-")) {
    return postfix();
  }
  const DepthGuard guard = cursor_.nest();
  cursor_.take();
  if (is_negation) {
    const ScopedFlag bare(in_bare_operand_, in_bare_operand_ && !sees_temporal_prefix());
    return node(Kind::unary, "not", first.span, climb(Precedence::negation));
  }
  return node(Kind::unary, "-", first.span,
              climb(dialect_.sign_binds_tightest ? Precedence::sign : Precedence::power));
}

syntax::Expr ExpressionParser::postfix() {
  syntax::Expr base = primary();
  while (dialect_.has_structures && !in_bound_) {
    const Span start = base.span;
    if (cursor_.accept("[")) {
      const Span star = cursor_.peek().span;
      syntax::Expr index = cursor_.accept("*") ? node(Kind::wildcard, "*", star) : bracketed();
      cursor_.expect("]");
      base = node(Kind::index, "", cursor_.since(start), std::move(base), std::move(index));
    } else if (cursor_.accept(".")) {
      const Name name = cursor_.expect_name("a name after `.`");
      base = node(Kind::field, name.text, cursor_.since(start), std::move(base));
      if (cursor_.sees("(")) {
        // `c.insert(x)` is the call `.insert(c, x)`.
        syntax::Expr arguments = call(name);
        base.kind = Kind::call;
        base.text = "." + name.text;
        base.span = cursor_.since(start);
        for (syntax::Expr& argument : arguments.operands) {
          adopt(base, std::move(argument));
        }
      }
    } else {
      break;
    }
  }
  return base;
}

syntax::Expr ExpressionParser::bracketed() {
  const ScopedFlag bare(in_bare_operand_, false);
  const ScopedFlag bound(in_bound_, false);
  return expression();
}

void ExpressionParser::refuse_nested_query() const {
  constexpr std::array<std::string_view, 9> letters = {"P",    "Pmin", "Pmax", "R", "Rmin",
                                                       "Rmax", "S",    "E",    "A"};
  if (!in_path_ || !is_among(cursor_.peek().text(), letters)) {
    return;
  }
  const bool has_threshold = is_among(cursor_.peek(1).text(), bound_relations) &&
                             cursor_.sees("[", 3) &&
                             (!dialect_.has_structures || !cursor_.sees_name(2));
  const bool opens = cursor_.sees("{", 1) || (cursor_.sees("[", 1) && !dialect_.has_structures);
  if (has_threshold || opens || (cursor_.sees("=", 1) && cursor_.sees("?", 2))) {
    throw InputError(
        cursor_.peek().span,
        fmt::format("a nested `{}` operator is not supported: one run cannot decide it",
                    cursor_.peek().text()));
  }
}

syntax::Expr ExpressionParser::primary() {
  const Token& first = cursor_.peek();
  if (first.kind == TokenKind::integer || first.kind == TokenKind::real) {
    cursor_.take();
    return node(first.kind == TokenKind::real ? Kind::real : Kind::integer, first.text(),
                first.span);
  }
  if (first.kind == TokenKind::quoted) {
    return node(Kind::quoted, cursor_.expect_quoted("a label").text, first.span);
  }
  if (first.kind == TokenKind::name) {
    refuse_nested_query();
    const Name name = cursor_.expect_name("a name");
    // In `F<=T (x > 0)` the parenthesis opens the formula.
    const bool is_call =
        cursor_.sees("(") && (!in_bound_ || is_math_function(name.text) || name.text == "func");
    return is_call ? call(name) : node(Kind::name, name.text, name.span);
  }
  if (dialect_.has_structures && cursor_.sees("[")) {
    return list();
  }
  if (!cursor_.accept("(")) {
    cursor_.fail_expected("an expression", cursor_.sees("!") ? "write `not`" : "");
  }
  syntax::Expr inner = bracketed();
  cursor_.expect(")");
  inner.span = cursor_.since(first.span);
  return inner;
}

syntax::Expr ExpressionParser::list() {
  syntax::Expr made = node(Kind::list, "", cursor_.take().span);
  do {
    adopt(made, bracketed());
  } while (cursor_.accept(",") && !cursor_.sees("]"));
  cursor_.expect("]");
  made.span = cursor_.since(made.span);
  return made;
}

syntax::Expr ExpressionParser::call(const Name& name) {
  syntax::Expr made = node(Kind::call, name.text, name.span);
  cursor_.expect("(");
  if (dialect_.has_structures && is_among(name.text, binder_functions) && cursor_.sees_name() &&
      cursor_.sees("in", 1)) {
    adopt(made, binder());
  } else if (!cursor_.sees(")")) {
    do {
      adopt(made, argument());
    } while (cursor_.accept(","));
  }
  cursor_.expect(")");
  made.label_offset = cursor_.since(name.span).end;
  if (dialect_.has_structures && cursor_.accept("@")) {
    if (!cursor_.sees_name() && cursor_.peek().kind != TokenKind::integer) {
      cursor_.fail_expected("a name or a number after `@`");
    }
    made.label = cursor_.take().text();
  }
  made.span = cursor_.since(name.span);
  return made;
}

syntax::Expr ExpressionParser::argument() {
  if (!cursor_.sees_name() || !cursor_.sees(":", 1)) {
    return bracketed();
  }
  const Name name = cursor_.expect_name("a name");
  cursor_.take();
  return node(Kind::named, name.text, name.span, bracketed());
}

syntax::Expr ExpressionParser::binder() {
  const Name variable = cursor_.expect_name("a name");
  cursor_.expect("in");
  syntax::Expr made = node(Kind::binder, variable.text, variable.span, bracketed());
  const syntax::Expr always = node(Kind::name, "true", variable.span);
  adopt(made, cursor_.accept("where") ? bracketed() : always);
  // If no value is written, it is the element itself. The checker recognises this case by the span,
  // and treats it specially for `count`, `any` and `all`.
  const syntax::Expr element = node(Kind::name, variable.text, variable.span);
  adopt(made, cursor_.accept(":") ? bracketed() : element);
  return made;
}

syntax::Expr parse_whole_expression(const Source& source, const Dialect& dialect) {
  Cursor cursor(source);
  syntax::Expr expression = ExpressionParser(cursor, dialect).expression();
  if (!cursor.at_end()) {
    cursor.fail_expected("the end of the expression");
  }
  return expression;
}

}  // namespace sosie
