// Finds the expressions that UPPAAL 4.0 groups differently from later versions, in one pass over
// the tokens. The versions differ only in how the word operators rank against the symbols. It is
// therefore enough to remember the latest few operators at each level of brackets, and to warn when
// a word and a symbol compete for an operand.

#include "formats/uppaal/precedence.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace sosie::uppaal {
namespace {

using Spellings = std::set<std::string_view>;

bool is_connective_word(std::string_view text) {
  return text == "and" || text == "or" || text == "imply";
}

bool is_infix_symbol(std::string_view text) {
  static const Spellings symbols = {"||", "&&", "|",  "^",  "&", "==", "!=", "<", "<=", ">=", ">",
                                    "<?", ">?", "<<", ">>", "+", "-",  "*",  "/", "%",  "?"};
  return symbols.contains(text);
}

/// The operators that have been seen within one pair of brackets, since its last separator.
/// Assignments are left out: nobody means `b = p and q` as `(b = p) and q`.
class OpenExpression {
 public:
  /// `see_word` and `see_symbol` return the earlier operator that the two versions would group
  /// differently with this one, or null.
  const Token* see_word(const Token& word) {
    const Token* conflicting = std::exchange(alternative_, nullptr);
    if (word.text() == "and" && disjunction_ != nullptr) {
      conflicting = disjunction_;
    }
    negation_ = disjunction_ = nullptr;
    connective_ = &word;
    return conflicting;
  }

  const Token* see_symbol(const Token& symbol) {
    const Token* conflicting = std::exchange(negation_, nullptr);
    if (symbol.text() == "||") {
      disjunction_ = &symbol;
      if (connective_ != nullptr && connective_->text() == "and") {
        conflicting = std::exchange(connective_, nullptr);
      }
    } else if (symbol.text() == "?") {
      conflicting = connective_ != nullptr ? connective_ : conflicting;
      connective_ = disjunction_ = alternative_ = nullptr;
      condition_ = &symbol;
    }
    return conflicting;
  }

  void see_negation(const Token& word) { negation_ = &word; }

  void see_colon() {
    negation_ = connective_ = disjunction_ = nullptr;
    alternative_ = condition_;
  }

 private:
  const Token* negation_ = nullptr;
  const Token* connective_ = nullptr;   ///< the last `and`, `or` or `imply`
  const Token* disjunction_ = nullptr;  ///< a `||` after that
  const Token* condition_ = nullptr;    ///< the last `?`
  const Token* alternative_ = nullptr;  ///< the last `?`, once its `:` has been seen
};

Warning warning_on(const Token& first, const Token& second) {
  const bool is_first_a_word = first.kind == TokenKind::name;
  const std::string_view word = (is_first_a_word ? first : second).text();
  const std::string_view symbol = (is_first_a_word ? second : first).text();
  return {first.span,
          fmt::format("`{0}` is applied before `{1}` here, as in current versions of UPPAAL, but "
                      "UPPAAL 4.0 applies `{1}` first; add parentheses",
                      word, symbol)};
}

}  // namespace

std::vector<Warning> find_version_dependent_grouping(std::span<const Token> tokens) {
  static const Spellings separators = {",", ";", "{", "}", "U", "R"};
  std::vector<Warning> warnings;
  std::vector<OpenExpression> open(1);
  bool follows_operand = false;
  for (const Token& token : tokens) {
    const std::string_view text = token.text();
    const bool closes = text == ")" || text == "]";
    bool ends_operand = false;
    const Token* conflicting = nullptr;
    if (text == "(" || text == "[") {
      open.emplace_back();
    } else if (closes && open.size() > 1) {
      open.pop_back();
      ends_operand = true;
    } else if (text == "not") {
      open.back().see_negation(token);
    } else if (is_connective_word(text)) {
      conflicting = open.back().see_word(token);
    } else if (follows_operand && is_infix_symbol(text)) {
      conflicting = open.back().see_symbol(token);
    } else if (text == ":") {
      open.back().see_colon();
    } else if (follows_operand && separators.contains(text)) {
      open.back() = {};
    } else {
      ends_operand = token.kind != TokenKind::symbol || text == "++" || text == "--";
    }
    follows_operand = ends_operand;
    if (conflicting != nullptr) {
      warnings.push_back(warning_on(*conflicting, token));
    }
  }
  return warnings;
}

}  // namespace sosie::uppaal
