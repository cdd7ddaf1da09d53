// One lexer serves all textual languages. It takes the longest symbol that matches, and leaves
// keywords to the parsers. In XML it reads the text with its references replaced, and maps each
// token back to its place in the file.

#include "support/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

/// A token takes 40 bytes, so a file of nothing but brackets would take a gigabyte.
constexpr std::size_t most_tokens = 8'000'000;

/// Longer symbols stand before their prefixes.
constexpr std::array<std::string_view, 18> long_symbols = {"<=>", "<->", "|||", "===", "!==", "->",
                                                           "=>",  "<=",  ">=",  "==",  "!=",  "..",
                                                           "+=",  "-=",  "*=",  "/=",  "&&",  "||"};
constexpr std::string_view short_symbols = "()[]{}<>=+-*/%^!&|?:;,.'@";

constexpr auto long_c_symbols = std::to_array<std::string_view>(
    {"<<=", ">>=", "-->", "===", "!==", "->", "<=", ">=", "==", "!=", ":=", "+=", "-=", "*=",
     "/=",  "%=",  "&=",  "|=",  "^=",  "&&", "||", "++", "--", "<<", ">>", "<?", ">?", "**"});
constexpr std::string_view short_c_symbols = "()[]{}<>=+-*/%^!&|?:;,.'#";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

class Lexer {
 public:
  Lexer(const Span& span, SymbolSet symbol_set, bool is_lenient)
      : whole_(span), is_like_c_(symbol_set == SymbolSet::like_c), is_lenient_(is_lenient) {
    if (span.source != nullptr && is_markup(*span.source)) {
      decoded_ = plain_code_of(span, is_lenient);
    }
    text_ = decoded_.origins.empty() ? span.text() : decoded_.text;
  }

  std::vector<Token> run() {
    // Few texts have more tokens than this, and a large list that grows touches thrice its memory.
    std::vector<Token> tokens;
    tokens.reserve(std::min(text_.size() / 2, most_tokens) + 1);
    run([&](const Token& token) { tokens.push_back(token); });
    return tokens;
  }

  template <typename Visitor>
  void run(const Visitor& visit) {
    for (std::size_t count = 0;; ++count) {
      const std::size_t previous_end = at_;
      skip_blanks_and_comments();
      if (at_ == text_.size()) {
        // What is missing at the end is best shown just after the last token.
        visit(Token{TokenKind::end, true, span(previous_end, previous_end)});
        return;
      }
      const std::size_t begin = at_;
      const std::string_view gap = text_.substr(previous_end, begin - previous_end);
      symbol_ = {};
      const TokenKind kind = scan();
      if (count == most_tokens) {
        throw InputError(
            span(begin, at_),
            "the file has more words and symbols than the limit of " + with_commas(most_tokens));
      }
      visit(Token{kind, starts_line(gap), span(begin, at_), symbol_});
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
    const auto origin = [&](std::size_t at) {
      return decoded_.origins.empty() ? whole_.begin + static_cast<std::uint32_t>(at)
                                      : decoded_.origins[at];
    };
    return {whole_.source, origin(begin), origin(end)};
  }

  static bool starts_line(std::string_view gap) { return gap.find_first_of("\r\n") != gap.npos; }

  /// Whether a backslash that joins two lines comes next.
  [[nodiscard]] bool sees_continuation() const {
    if (!is_like_c_ || peek() != '\\') {
      return false;
    }
    const std::size_t next = text_.find_first_not_of(" \t", at_ + 1);
    return next == text_.npos || text_[next] == '\r' || text_[next] == '\n';
  }

  void skip_long_comment() {
    const std::size_t close = text_.find("*/", at_ + 2);
    const std::size_t tag = text_.substr(0, close).find(PlainCode::tag, at_);
    if (close == text_.npos && !is_lenient_) {
      throw InputError(span(at_, at_ + 2), "this comment is never closed");
    }
    at_ = std::min(tag, close == text_.npos ? text_.size() : close + 2);
  }

  void skip_blanks_and_comments() {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    constexpr std::string_view no_break_space = "\xC2\xA0";  // comes with text copied from the web
    while (at_ < text_.size()) {
      if (blanks.find(peek()) != blanks.npos || sees_continuation()) {
        ++at_;
      } else if (sees(no_break_space)) {
        at_ += no_break_space.size();
      } else if (sees("//")) {
        at_ = std::min(text_.find_first_of(line_ends, at_), text_.size());
      } else if (sees("/*")) {
        skip_long_comment();
      } else {
        return;
      }
    }
  }

  TokenKind scan() {
    if (peek() == PlainCode::tag && is_lenient_) {
      ++at_;
      return TokenKind::tag;
    }
    if (is_letter(peek())) {
      while (is_letter(peek()) || is_digit(peek()) ||
             (is_like_c_ && (peek() == '$' || peek() == '#'))) {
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
    const std::size_t close = text_.find('"', at_ + 1);
    if (close != text_.npos &&
        text_.substr(at_, close - at_).find_first_of(line_ends) == text_.npos) {
      at_ = close + 1;
      return TokenKind::quoted;
    }
    if (!is_lenient_) {
      throw InputError(span(at_, at_ + 1), "this quotation mark is not closed on its line");
    }
    return scan_symbol();
  }

  TokenKind scan_symbol() {
    using Symbols = std::span<const std::string_view>;
    const Symbols longer = is_like_c_ ? Symbols(long_c_symbols) : Symbols(long_symbols);
    const std::string_view shorter = is_like_c_ ? short_c_symbols : short_symbols;
    const auto found = std::ranges::find_if(longer, [&](auto symbol) { return sees(symbol); });
    const std::size_t position = shorter.find(peek());
    if (found != longer.end()) {
      symbol_ = *found;
    } else if (position != shorter.npos) {
      symbol_ = shorter.substr(position, 1);
    } else if (!is_lenient_) {
      refuse_character();
    }
    at_ += std::max<std::size_t>(symbol_.size(), 1);
    if (decoded_.origins.empty()) {
      symbol_ = {};
    }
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

  /// A tag ends a comment too.
  static constexpr std::string_view line_ends{"\r\n\0", 3};

  Span whole_;
  bool is_like_c_;
  bool is_lenient_;
  PlainCode decoded_;
  std::string_view text_;
  std::string_view symbol_;
  std::size_t at_ = 0;
};

SymbolSet symbols_of(const Span& span) {
  return span.source != nullptr && is_markup(*span.source) ? SymbolSet::like_c : SymbolSet::plain;
}

}  // namespace

std::vector<Token> tokenize(const Source& source) {
  return tokenize(whole_of(source), SymbolSet::plain);
}

std::vector<Token> tokenize(const Span& span, SymbolSet symbol_set) {
  return Lexer(span, symbol_set, false).run();
}

std::vector<Token> tokens_in(const Span& span) {
  return Lexer(span, symbols_of(span), true).run();
}

void for_each_token(const Source& source, const TokenVisitor& visit) {
  Lexer(whole_of(source), SymbolSet::plain, false).run(visit);
}

void for_each_token_in(const Span& span, const TokenVisitor& visit) {
  Lexer(span, symbols_of(span), true).run(visit);
}

std::string on_one_line(std::span<const Token> tokens) {
  std::string line;
  std::uint32_t last_end = 0;
  for (const Token& token : tokens) {
    line.append(!line.empty() && token.span.begin > last_end ? " " : "").append(token.text());
    last_end = token.span.end;
  }
  return line;
}

std::string on_one_line(std::string_view text) {
  const Source copy{"", std::string(text)};
  return on_one_line(tokenize(copy));
}

}  // namespace sosie
