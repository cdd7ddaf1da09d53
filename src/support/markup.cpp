// Turns the code inside XML into plain text for the lexer. For each byte it notes where that came
// from, so that messages and edits refer to the file as it is written.

#include "support/markup.hpp"

#include <array>
#include <cctype>
#include <charconv>
#include <optional>

#include "support/text.hpp"

namespace sosie {
namespace {

/// A character, and how many bytes of the source stand for it.
struct Written {
  char letter = ' ';
  std::size_t length = 1;
};

/// Only references to ASCII characters are replaced, since no others matter to a lexer.
std::optional<Written> reference_at(std::string_view rest) {
  constexpr std::array<std::pair<std::string_view, char>, 5> named = {
      {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}}};
  for (const auto& [name, letter] : named) {
    if (rest.starts_with(name)) {
      return Written{letter, name.size()};
    }
  }
  if (!rest.starts_with("&#")) {
    return std::nullopt;
  }
  const bool is_hex = rest.starts_with("&#x");
  const char* const end = rest.data() + rest.size();
  int number = 0;
  const char* const after =
      std::from_chars(rest.data() + (is_hex ? 3 : 2), end, number, is_hex ? 16 : 10).ptr;
  constexpr int no_break_space = 0xA0;
  number = number == no_break_space ? ' ' : number;
  if (after == end || *after != ';' || number <= 0 || number > '~') {
    return std::nullopt;
  }
  return Written{static_cast<char>(number), static_cast<std::size_t>(after + 1 - rest.data())};
}

std::size_t length_through(std::string_view rest, std::string_view closing) {
  const std::size_t found = rest.find(closing);
  return found == rest.npos ? rest.size() : found + closing.size();
}

/// Returns 0 if this is no tag, but a `<` in a CDATA section, as in `x<y && z>3`.
std::size_t length_of_tag(std::string_view rest) {
  if (rest.starts_with("<?x") || rest.starts_with("<!DOCTYPE")) {
    return length_through(rest, ">");
  }
  const std::size_t name = rest.starts_with("</") ? 2 : 1;
  if (rest.size() <= name || std::isalpha(static_cast<unsigned char>(rest[name])) == 0) {
    return 0;
  }
  for (std::size_t at = name; at < rest.size(); ++at) {
    const char letter = rest[at];
    if (letter == '>') {
      return at + 1;
    }
    if (letter == '"' || letter == '\'') {
      at = std::min(rest.find(letter, at + 1), rest.size());
    } else if (!consists_of(rest.substr(at, 1), "_-:=/ \t\r\n")) {
      break;
    }
  }
  return 0;
}

class Decoder {
 public:
  explicit Decoder(bool has_tags) : has_tags_(has_tags) {}

  Written next(std::string_view rest) {
    constexpr std::string_view opening = "<![CDATA[";
    constexpr std::string_view closing = "]]>";
    if (is_in_cdata_) {
      is_in_cdata_ = !rest.starts_with(closing);
      return is_in_cdata_ ? Written{rest[0]} : Written{' ', closing.size()};
    }
    if (rest[0] == '&') {
      return reference_at(rest).value_or(Written{'&'});
    }
    if (rest.starts_with("<!--")) {
      return {' ', length_through(rest, "-->")};
    }
    if (rest.starts_with(opening)) {
      is_in_cdata_ = true;
      return {' ', opening.size()};
    }
    const std::size_t tag = has_tags_ && rest[0] == '<' ? length_of_tag(rest) : 0;
    return tag > 0 ? Written{PlainCode::tag, tag} : Written{rest[0]};
  }

 private:
  bool has_tags_;
  bool is_in_cdata_ = false;
};

}  // namespace

PlainCode plain_code_of(const Span& span, bool has_tags) {
  PlainCode code;
  Decoder decoder(has_tags);
  const std::string_view text = span.text();
  for (std::size_t at = 0; at < text.size();) {
    const auto [letter, length] = decoder.next(text.substr(at));
    code.text += letter;
    code.origins.push_back(span.begin + static_cast<std::uint32_t>(at));
    at += length;
  }
  code.origins.push_back(span.end);
  return code;
}

std::string as_markup(std::string_view code) {
  return replace_all(replace_all(replace_all(code, '&', "&amp;"), '<', "&lt;"), '>', "&gt;");
}

std::string as_plain(std::string_view markup) {
  const Source source{"", std::string(markup)};
  return plain_code_of(whole_of(source), false).text;
}

}  // namespace sosie
