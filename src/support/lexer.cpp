#include "support/lexer.hpp"

#include <fmt/core.h>

#include <array>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

/// Longer symbols stand before their prefixes.
constexpr std::array<std::string_view, 16> long_symbols = {
    "<=>", "<->", "|||", "->", "=>", "<=", ">=", "==",
    "!=",  "..",  "+=",  "-=", "*=", "/=", "&&", "||"};
constexpr std::string_view short_symbols = "()[]{}<>=+-*/%^!&|?:;,.'@";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(source), text_(source.text) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    while (true) {
      const std::size_t previous_end = at_;
      skip_blanks_and_comments();
      if (at_ == text_.size()) {
        // What is missing at the end is best shown just after the last token.
        tokens.push_back({TokenKind::end, true, span(previous_end, previous_end)});
        return tokens;
      }
      const std::size_t begin = at_;
      const std::string_view gap = text_.substr(previous_end, begin - previous_end);
      const TokenKind kind = scan();
      tokens.push_back({kind, gap.find_first_of("\r\n") != gap.npos, span(begin, at_)});
    }
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  [[nodiscard]] bool sees(std::string_view word) const {
    return text_.substr(at_).starts_with(word);
  }

  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    return {&source_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  void skip_blanks_and_comments() {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    constexpr std::string_view no_break_space = "\xC2\xA0";  // comes with text copied from the web
    while (at_ < text_.size()) {
      if (blanks.find(peek()) != blanks.npos) {
        ++at_;
      } else if (sees(no_break_space)) {
        at_ += no_break_space.size();
      } else if (sees("//")) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (sees("/*")) {
        const std::size_t close = text_.find("*/", at_ + 2);
        if (close == text_.npos) {
          throw InputError(span(at_, at_ + 2), "this comment is never closed");
        }
        at_ = close + 2;
      } else {
        return;
      }
    }
  }

  TokenKind scan() {
    if (is_letter(peek())) {
      while (is_letter(peek()) || is_digit(peek())) {
        ++at_;
      }
      return TokenKind::name;
    }
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      return scan_number();
    }
    return peek() == '"' ? scan_quoted() : scan_symbol();
  }

  void skip_digits() {
    while (is_digit(peek())) {
      ++at_;
    }
  }

  TokenKind scan_number() {
    TokenKind kind = TokenKind::integer;
    skip_digits();
    if (peek() == '.' && is_digit(peek(1))) {
      kind = TokenKind::real;
      ++at_;
      skip_digits();
    }
    const std::size_t sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      kind = TokenKind::real;
      at_ += 1 + sign;
      skip_digits();
    }
    return kind;
  }

  TokenKind scan_quoted() {
    const std::size_t close = text_.find_first_of("\"\r\n", at_ + 1);
    if (close == text_.npos || text_[close] != '"') {
      throw InputError(span(at_, at_ + 1), "this quotation mark is not closed on its line");
    }
    at_ = close + 1;
    return TokenKind::quoted;
  }

  TokenKind scan_symbol() {
    for (const std::string_view symbol : long_symbols) {
      if (sees(symbol)) {
        at_ += symbol.size();
        return TokenKind::symbol;
      }
    }
    if (short_symbols.find(peek()) == short_symbols.npos) {
      refuse_character();
    }
    ++at_;
    return TokenKind::symbol;
  }

  [[noreturn]] void refuse_character() const {
    std::size_t length = 1;
    while (length < 4 && continues_character(peek(length))) {
      ++length;
    }
    const Span place = span(at_, at_ + length);
    const auto byte = static_cast<unsigned char>(peek());
    if (byte < ' ' || (byte > '~' && length == 1)) {
      throw InputError(place, fmt::format("unexpected byte 0x{:02X}", byte),
                       "is this a binary file? Outside comments, a model is ASCII text");
    }
    const char* hint = byte == '#' ? "comments start with //" : "";
    throw InputError(place, fmt::format("unexpected character `{}`", place.text()),
                     length > 1 ? "outside comments, write plain ASCII" : hint);
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const Source& source) {
  return Lexer(source).run();
}

std::vector<Token> tokens_in(const Span& span) {
  const Source copy{"", std::string(span.text())};
  std::vector<Token> tokens = tokenize(copy);
  for (Token& token : tokens) {
    token.span = {span.source, span.begin + token.span.begin, span.begin + token.span.end};
  }
  return tokens;
}

std::string on_one_line(std::string_view text) {
  const Source copy{"", std::string(text)};
  std::string line;
  std::uint32_t last_end = 0;
  for (const Token& token : tokenize(copy)) {
    line.append(token.span.begin > last_end ? " " : "").append(token.text());
    last_end = token.span.end;
  }
  return line;
}

}  // namespace sosie
