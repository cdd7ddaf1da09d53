// The subset of ECMAScript expressions that translates exactly into Sosie's own. The shared
// expression parser reads it with ECMAScript's operators, and what would mean something else is
// refused. ECMAScript computes with doubles, so the magnitude of each integer result is bounded,
// and an operation that could exceed 2^53 is done in doubles here too.

#include "formats/machines/ecmascript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "formats/common/typing.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using syntax::Kind;

/// A number of ECMAScript is a double, which holds all integers up to this one.
constexpr double largest_exact = 0x1p53;

const Dialect& ecmascript() {
  using enum Precedence;
  constexpr std::string_view other_meaning = "it has another meaning in .sos";
  static const Dialect dialect{.operators = {{"||", "or", disjunction},
                                             {"&&", "and", conjunction},
                                             {"==", "==", equality},
                                             {"!=", "!=", equality},
                                             {"===", "==", equality},
                                             {"!==", "!=", equality},
                                             {"<", "<", relation},
                                             {"<=", "<=", relation},
                                             {">", ">", relation},
                                             {">=", ">=", relation},
                                             {"+", "+", sum},
                                             {"-", "-", sum},
                                             {"*", "*", product},
                                             {"/", "/", product},
                                             {"%", "%", product}},
                               .negations = {},
                               .foreign = {{"and", "write `&&`"},
                                           {"or", "write `||`"},
                                           {"^", other_meaning},
                                           {"=>", other_meaning},
                                           {"in", other_meaning}},
                               .has_structures = true};
  return dialect;
}

class EcmascriptParser final : public ExpressionParser {
 public:
  explicit EcmascriptParser(Cursor& cursor)
      : ExpressionParser(cursor, ecmascript()), tokens_(cursor) {}

 private:
  /// `!` binds more tightly than a comparison.
  syntax::Expr prefix() override {
    const Span start = tokens_.peek().span;
    if (!tokens_.accept("!")) {
      return ExpressionParser::prefix();
    }
    const DepthGuard guard = tokens_.nest();
    return syntax::node(Kind::unary, "not", start, prefix());
  }

  Cursor& tokens_;
};

/// Refuses `++` and `--`, which the lexer of `.sos` would read as two signs.
void refuse_increments(const std::vector<Token>& tokens) {
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const Token& first = tokens[at - 1];
    const std::string_view sign = first.text();
    if ((sign == "+" || sign == "-") && tokens[at].text().starts_with(sign) &&
        first.span.end == tokens[at].span.begin) {
      throw InputError(first.span, fmt::format("`{0}{0}` changes a variable", sign),
                       fmt::format("write <assign location=\"n\" expr=\"n {} 1\"/>", sign));
    }
  }
}

void require_same_meaning(const syntax::Expr& written) {
  const std::string& text = written.text;
  if ((written.is(Kind::integer) || written.is(Kind::real)) && text.size() > 1 && text[0] == '0' &&
      std::isdigit(static_cast<unsigned char>(text[1])) != 0) {
    throw InputError(written.span, fmt::format("`{}` is octal there, or an error", text),
                     "write it without the leading zero");
  }
  if (written.is(Kind::integer) && parse_real(text).value_or(0) >= largest_exact) {
    throw InputError(written.span, fmt::format("`{}` may be rounded there", text));
  }
  if (written.is(Kind::call) && is_math_function(text)) {
    throw InputError(written.span, fmt::format("there is no function `{}`", text));
  }
  if (written.is(Kind::call, "In") && written.operands.size() == 1 &&
      !written.operands[0].is(Kind::quoted)) {
    throw InputError(written.span, "`In` takes the id of a state as a string",
                     "put it in quotation marks");
  }
  std::ranges::for_each(written.operands, require_same_meaning);
}

/// Makes an operation on integers use doubles, so that it rounds as in ECMAScript.
void compute_with_doubles(Expr& value) {
  const Span span = value.span;
  for (Expr& operand : value.operands) {
    operand = convert(std::move(operand), real_type(), "");
  }
  value.type = real_type();
  value = make_expr(expr::Operation{Op::floor}, int_type(), span, std::move(value));
}

/// Gives `%` the sign of its dividend, and rounds results that may be too large for a double, such
/// as the product in a random number generator. Returns a bound on the magnitude of an integer
/// value.
double adopt_arithmetic(Expr& value) {
  constexpr double largest_variable = 0x1p31;
  if (value.operands.empty()) {
    const auto* literal = value.as<expr::Literal>();
    return literal != nullptr ? std::abs(static_cast<double>(literal->value)) : largest_variable;
  }
  std::vector<double> bounds(value.operands.size());
  std::ranges::transform(value.operands, bounds.begin(), adopt_arithmetic);
  auto* operation = std::get_if<expr::Operation>(&value.node);
  if (operation == nullptr || bounds.size() != 2 || !value.type->is(TypeKind::integer)) {
    return std::ranges::max(bounds);
  }
  if (operation->op == Op::modulo) {
    operation->op = Op::remainder;
    return std::ranges::min(bounds);
  }
  const double bound =
      operation->op == Op::multiply ? bounds[0] * bounds[1] : bounds[0] + bounds[1];
  if (bound >= largest_exact) {
    compute_with_doubles(value);
  }
  return bound;
}

/// Returns the length of the comment at the start of the text, or 0 if there is none.
std::size_t comment_length(std::string_view text) {
  if (text.starts_with("//")) {
    return std::min(text.find('\n'), text.size());
  }
  const std::size_t closing = text.starts_with("/*") ? text.find("*/", 2) : text.npos;
  return closing == text.npos ? 0 : closing + 2;
}

/// Returns the expression with each string and each comment replaced by a space.
std::string bare_code(std::string_view expression) {
  std::string code;
  char quote = '\0';
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const char letter = expression[at];
    const std::size_t comment = quote == '\0' ? comment_length(expression.substr(at)) : 0;
    if (comment > 0) {
      code += ' ';
      at += comment - 1;
    } else if (quote == '\0') {
      quote = letter == '\'' || letter == '"' || letter == '`' ? letter : '\0';
      code += quote == '\0' ? letter : ' ';
    } else if (letter == '\\') {
      ++at;
    } else if (letter == quote) {
      quote = '\0';
    }
  }
  return code;
}

bool has_assignment(std::string code) {
  // These end like a comparison, which is taken out next.
  if (code.find("<<=") != code.npos || code.find(">>=") != code.npos) {
    return true;
  }
  for (const char* comparison : {"===", "!==", "==", "!=", "<=", ">=", "=>"}) {
    code = replace_all(code, comparison, " ");
  }
  return code.find('=') != code.npos || code.find("++") != code.npos ||
         code.find("--") != code.npos;
}

std::string first_unknown_name(std::string_view code, const std::set<std::string>& data) {
  static const std::set<std::string> built_in = {
      "_event",   "_ioprocessors", "_name",  "_sessionid", "_x",         "Array",
      "Boolean",  "console",       "Date",   "false",      "In",         "in",
      "Infinity", "instanceof",    "isNaN",  "JSON",       "Math",       "NaN",
      "new",      "null",          "Number", "Object",     "parseFloat", "parseInt",
      "String",   "this",          "true",   "typeof",     "undefined",  "void"};
  for (std::size_t begin = 0; begin < code.size(); ++begin) {
    std::size_t end = begin;
    while (end < code.size() && consists_of(code.substr(end, 1), "_$")) {
      ++end;
    }
    std::string word(code.substr(begin, end - begin));
    const std::string_view before = trim(code.substr(0, begin));
    const bool is_variable =
        !word.empty() && std::isdigit(static_cast<unsigned char>(word[0])) == 0 &&
        !before.ends_with('.') && !before.ends_with("typeof") && !code.substr(end).starts_with(':');
    if (is_variable && !built_in.contains(word) && !data.contains(word)) {
      return word;
    }
    begin = end;
  }
  return "";
}

}  // namespace

Expr value_in_ecmascript(const Span& text, CodeReader& code) {
  std::vector<Token> tokens = tokens_of(text);
  refuse_increments(tokens);
  Cursor cursor(std::move(tokens));
  const syntax::Expr written = whole_expression(cursor, EcmascriptParser(cursor));
  require_same_meaning(written);
  Expr made = code.value(written);
  adopt_arithmetic(made);
  return made;
}

std::string spelt_in_ecmascript(const std::string& word) {
  if (word == "and" || word == "or") {
    return as_markup(word == "and" ? "&&" : "||");
  }
  return as_markup(word);
}

SideEffects side_effects_of(std::string_view expression, const std::set<std::string>& data) {
  const std::string code = bare_code(expression);
  return {has_assignment(code), first_unknown_name(code, data)};
}

}  // namespace sosie::machines
