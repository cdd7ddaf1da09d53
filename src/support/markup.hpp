#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace sosie {

/// The code in a stretch of XML, prepared for the lexer.
struct PlainCode {
  /// This byte stands for a whole tag. No text file contains it.
  static constexpr char tag = '\0';

  /// The code with its references replaced, and a space for each comment of XML.
  std::string text;
  /// For each byte of `text`, and for its end, the offset in the source.
  std::vector<std::uint32_t> origins;
};

/// Without `has_tags`, the span lies between two tags, and so a `<` in it is an operator.
PlainCode plain_code_of(const Span& span, bool has_tags);

/// `as_markup` replaces `&`, `<` and `>` by references, and `as_plain` does the reverse.
std::string as_markup(std::string_view code);
std::string as_plain(std::string_view markup);

}  // namespace sosie
