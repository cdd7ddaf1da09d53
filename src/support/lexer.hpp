#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace sosie {

enum class TokenKind : std::uint8_t { name, integer, real, quoted, symbol, end };

/// Keywords are plain names: each parser decides where a word is special.
struct Token {
  TokenKind kind = TokenKind::end;
  bool starts_line = false;
  Span span;

  [[nodiscard]] std::string_view text() const { return span.text(); }
};

/// The tokens of a source, without comments, closed by one `end` token.
std::vector<Token> tokenize(const Source& source);

/// The same for a span, with their places in its source.
std::vector<Token> tokens_in(const Span& span);

/// Without comments, and with single spaces.
std::string on_one_line(std::string_view text);

}  // namespace sosie
