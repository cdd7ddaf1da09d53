#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sosie {

/// True of every byte of a UTF-8 character but its first.
inline bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::string_view trim(std::string_view text);

/// The trimmed parts between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

std::string replace_all(std::string_view text, char letter, std::string_view replacement);

/// Whether the text is not empty, and holds only letters, digits and these.
bool consists_of(std::string_view text, std::string_view other_characters);

/// The text, quoted if a shell would otherwise change it.
std::string shell_word(std::string_view text);

/// The whole text as a number, in any locale. Empty if it is none or does not fit.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);

/// "1 run", "2,000 runs".
std::string counted(std::int64_t number, std::string_view noun);

/// "did you mean `x`?" for the known name nearest to a misspelt one; empty if none is near.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

}  // namespace sosie
