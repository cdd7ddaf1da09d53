#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace sosie {

enum class TokenKind : std::uint8_t { name, integer, real, quoted, symbol, tag, end };

/// Keywords are plain names: each parser decides where a word is special.
struct Token {
  TokenKind kind = TokenKind::end;
  bool starts_line = false;
  Span span;
  /// The plain form of a symbol that XML writes with references: `<=` for `&lt;=`.
  std::string_view symbol = {};

  [[nodiscard]] std::string_view text() const { return symbol.empty() ? span.text() : symbol; }
};

/// Which symbols a language has: those of `.sos` and PRISM, or those of C.
enum class SymbolSet : std::uint8_t { plain, like_c };

/// The tokens of a source, without comments, closed by one `end` token.
std::vector<Token> tokenize(const Source& source);

/// Tokenizes a span, which in XML must lie between two tags.
std::vector<Token> tokenize(const Span& span, SymbolSet symbol_set);

/// Tokenizes any stretch of a file that has been read. It reports no errors.
std::vector<Token> tokens_in(const Span& span);

/// Like `tokenize` and `tokens_in`, but these keep no tokens, which take ten times the memory of
/// their text.
using TokenVisitor = std::function<void(const Token&)>;
void for_each_token(const Source& source, const TokenVisitor& visit);
void for_each_token_in(const Span& span, const TokenVisitor& visit);

/// The text without comments, and with single spaces between its tokens.
std::string on_one_line(std::string_view text);
std::string on_one_line(std::span<const Token> tokens);

}  // namespace sosie
