#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/lexer.hpp"

namespace sosie {

/// A name with the place where it was written.
struct Name {
  std::string text;
  Span span;
};

/// A parser's place in a list of tokens.
class Cursor {
 public:
  explicit Cursor(const Source& source) : tokens_(tokenize(source)) {}
  /// A cursor over some tokens of another, to be parsed later.
  explicit Cursor(std::vector<Token> tokens);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at_end() const { return peek().kind == TokenKind::end; }
  [[nodiscard]] bool sees(std::string_view text, std::size_t ahead = 0) const {
    return peek(ahead).text() == text;
  }
  [[nodiscard]] bool sees_name(std::size_t ahead = 0) const {
    return peek(ahead).kind == TokenKind::name;
  }

  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  /// Takes a `>`, also from the front of the `>=` in `set<int, 3>= x`.
  void expect_closing_angle();
  /// `what` completes "expected ...".
  Name expect_name(std::string_view what);
  /// Takes a quoted string, and returns the text between its quotation marks.
  Name expect_quoted(std::string_view what);
  [[noreturn]] void fail_expected(std::string_view what, const std::string& hint = "") const;

  /// The span from `first` to the last token taken.
  [[nodiscard]] Span since(const Span& first) const;

  /// Counts one level of nesting. Keep the guard while a bracket or block is open.
  [[nodiscard]] DepthGuard nest();

 private:
  [[nodiscard]] std::string describe_next() const;

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace sosie
