// Extends the shared precedence-climbing parser to UPPAAL's expressions. The binary operators come
// from a table. Assignments, prefix and postfix operators, quantifiers and temporal operators are
// parsed by recursive descent.

#include "formats/uppaal/term_parser.hpp"

#include <fmt/core.h>

#include <set>

namespace sosie::uppaal {
namespace {

using syntax::Kind;
using syntax::node;

const Dialect& terms() {
  using P = Precedence;
  static const Dialect made{{{"||", "or", P::disjunction},
                             {"or", "or", P::disjunction},
                             {"imply", "=>", P::disjunction},
                             {"xor", "xor", P::disjunction},
                             {"&&", "and", P::conjunction},
                             {"and", "and", P::conjunction},
                             {"|", "|", P::bit_or},
                             {"^", "bitxor", P::bit_xor},
                             {"&", "&", P::bit_and},
                             {"==", "==", P::equality},
                             {"!=", "!=", P::equality},
                             {"<", "<", P::relation},
                             {"<=", "<=", P::relation},
                             {">=", ">=", P::relation},
                             {">", ">", P::relation},
                             {"<?", "<?", P::extreme},
                             {">?", ">?", P::extreme},
                             {"<<", "<<", P::shift},
                             {">>", ">>", P::shift},
                             {"+", "+", P::sum},
                             {"-", "-", P::sum},
                             {"*", "*", P::product},
                             {"/", "/", P::product},
                             {"%", "%", P::product},
                             {"**", "^", P::power_from_left}},
                            {},
                            {}};
  return made;
}

bool is_assigning(std::string_view symbol) {
  static const std::set<std::string_view> symbols = {
      "=", ":=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
  return symbols.contains(symbol);
}

}  // namespace

bool is_assignment(const syntax::Expr& written) {
  return written.is(Kind::binary) && is_assigning(written.text);
}

TermParser::TermParser(Cursor& cursor) : ExpressionParser(cursor, terms()), tokens_(cursor) {}

syntax::Expr TermParser::formula(Logic logic) {
  logic_ = logic;
  syntax::Expr made = expression();
  logic_ = Logic::none;
  return made;
}

syntax::Expr TermParser::expression() {
  const DepthGuard guard = tokens_.nest();
  syntax::Expr left = assignment();
  if (logic_ == Logic::none || (!tokens_.sees("U") && !tokens_.sees("R"))) {
    return left;
  }
  const std::string_view letter = tokens_.take().text();
  std::optional<syntax::Expr> bound = window();
  const Span start = left.span;
  syntax::Expr made = node(Kind::temporal, letter, start, std::move(left), expression());
  if (bound) {
    adopt(made, std::move(*bound));
  }
  return made;
}

syntax::Expr TermParser::assignment() {
  return rest_of_branch(conditional());
}

syntax::Expr TermParser::rest_of_branch(syntax::Expr start) {
  if (!is_assigning(tokens_.peek().text())) {
    return start;
  }
  const DepthGuard guard = tokens_.nest();
  const std::string_view symbol = tokens_.take().text();
  return syntax::binary(symbol == ":=" ? "=" : symbol, std::move(start), assignment());
}

Expressions TermParser::expressions() {
  Expressions items;
  do {
    items.push_back(expression());
  } while (tokens_.accept(","));
  return items;
}

syntax::Expr TermParser::domain() {
  tokens_.accept("const");
  if ((!tokens_.sees("int") && !tokens_.sees("scalar")) || !tokens_.sees("[", 1)) {
    return expression();
  }
  const Token& keyword = tokens_.take();
  tokens_.expect("[");
  syntax::Expr made = node(Kind::bound, keyword.text(), keyword.span, expression());
  if (keyword.text() == "int") {
    tokens_.expect(",");
    adopt(made, expression());
  }
  tokens_.expect("]");
  made.span = tokens_.since(keyword.span);
  return made;
}

syntax::Expr TermParser::bound_variable() {
  const Name name = tokens_.expect_name("a name");
  tokens_.expect(":");
  return node(Kind::binder, name.text, name.span, domain());
}

syntax::Expr TermParser::initialiser() {
  if (!tokens_.sees("{")) {
    return expression();
  }
  const DepthGuard guard = tokens_.nest();
  syntax::Expr made = node(Kind::list, "", tokens_.take().span);
  do {
    if (tokens_.sees_name() && tokens_.sees(":", 1)) {
      const Name field = tokens_.expect_name("a field");
      tokens_.take();
      adopt(made, node(Kind::named, field.text, field.span, initialiser()));
    } else {
      adopt(made, initialiser());
    }
  } while (tokens_.accept(",") && !tokens_.sees("}"));
  tokens_.expect("}");
  made.span = tokens_.since(made.span);
  return made;
}

bool TermParser::sees_temporal() const {
  if (logic_ == Logic::none) {
    return false;
  }
  const auto sees_symbol = [&](std::size_t ahead) {
    return (tokens_.sees("<", ahead) && tokens_.sees(">", ahead + 1)) ||
           (tokens_.sees("[", ahead) && tokens_.sees("]", ahead + 1));
  };
  const bool is_word_after = tokens_.sees_name(1) && !tokens_.sees("and", 1) &&
                             !tokens_.sees("or", 1) && !tokens_.sees("imply", 1);
  const bool has_operand =
      is_word_after || tokens_.sees("(", 1) || tokens_.sees("!", 1) || sees_symbol(1);
  return sees_symbol(0) || (logic_ == Logic::mitl && tokens_.sees("X") && has_operand);
}

std::optional<syntax::Expr> TermParser::window() {
  if (!tokens_.sees("[") || tokens_.sees("]", 1)) {
    return std::nullopt;
  }
  const Span start = tokens_.take().span;
  syntax::Expr made = node(Kind::bound, "[", start, conditional());
  tokens_.expect(",");
  adopt(made, conditional());
  tokens_.expect("]");
  return made;
}

syntax::Expr TermParser::temporal() {
  const Token& first = tokens_.take();
  const bool is_next = first.text() == "X";
  const std::string name =
      std::string(first.text()) + std::string(is_next ? "" : tokens_.take().text());
  std::optional<syntax::Expr> bound = is_next ? std::nullopt : window();
  syntax::Expr made = node(Kind::temporal, name, first.span, expression());
  if (bound) {
    adopt(made, std::move(*bound));
  }
  return made;
}

syntax::Expr TermParser::quantifier() {
  const Token& word = tokens_.take();
  tokens_.expect("(");
  syntax::Expr bound = bound_variable();
  tokens_.expect(")");
  adopt(bound, assignment());
  return node(Kind::call, word.text(), word.span, std::move(bound));
}

syntax::Expr TermParser::prefix() {
  const DepthGuard guard = tokens_.nest();
  if (sees_temporal()) {
    return temporal();
  }
  const Token& first = tokens_.peek();
  const std::string_view word = first.text();
  if ((word == "forall" || word == "exists" || word == "sum") && tokens_.sees("(", 1) &&
      tokens_.sees(":", 3)) {
    return quantifier();
  }
  const bool is_negation = word == "!" || word == "not";
  if (is_negation || word == "-" || word == "+" || word == "++" || word == "--") {
    tokens_.take();
    return node(Kind::unary, is_negation ? "not" : word, first.span, prefix());
  }
  return suffixed(operand());
}

syntax::Expr TermParser::operand() {
  const Token& first = tokens_.peek();
  if (first.kind == TokenKind::integer || first.kind == TokenKind::real) {
    tokens_.take();
    return node(first.kind == TokenKind::real ? Kind::real : Kind::integer, first.text(),
                first.span);
  }
  if (first.kind == TokenKind::name) {
    tokens_.take();
    return tokens_.sees("(") ? with_arguments(node(Kind::call, first.text(), first.span))
                             : node(Kind::name, first.text(), first.span);
  }
  if (!tokens_.accept("(")) {
    tokens_.fail_expected("an expression",
                          first.kind == TokenKind::quoted ? "strings are not supported" : "");
  }
  syntax::Expr inner = expression();
  tokens_.expect(")");
  inner.span = tokens_.since(first.span);
  return inner;
}

syntax::Expr TermParser::with_arguments(syntax::Expr call) {
  tokens_.expect("(");
  if (!tokens_.sees(")")) {
    for (syntax::Expr& argument : expressions()) {
      adopt(call, std::move(argument));
    }
  }
  tokens_.expect(")");
  call.span = tokens_.since(call.span);
  return call;
}

syntax::Expr TermParser::suffixed(syntax::Expr base) {
  while (true) {
    const Span start = base.span;
    if (tokens_.accept("[")) {
      syntax::Expr index = expression();
      tokens_.expect("]");
      base = node(Kind::index, "", tokens_.since(start), std::move(base), std::move(index));
    } else if (tokens_.accept(".")) {
      const Name name = tokens_.expect_name("a name after `.`");
      base = tokens_.sees("(")
                 ? with_arguments(node(Kind::call, "." + name.text, start, std::move(base)))
                 : node(Kind::field, name.text, tokens_.since(start), std::move(base));
    } else if (tokens_.sees("++") || tokens_.sees("--") || tokens_.sees("'")) {
      const std::string symbol(tokens_.take().text());
      base = node(Kind::unary, symbol == "'" ? symbol : "post" + symbol, tokens_.since(start),
                  std::move(base));
    } else {
      return base;
    }
  }
}

}  // namespace sosie::uppaal
