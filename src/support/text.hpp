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

std::string replace_all(std::string_view text, std::string_view part, std::string_view replacement);

/// Lowers the ASCII letters, and the accented letters of Latin-1 in UTF-8 text.
std::string lower_case(std::string_view text);

/// Whether the text is not empty, and holds only letters, digits and `other_characters`.
bool consists_of(std::string_view text, std::string_view other_characters);

/// The text, quoted if a shell would otherwise change it.
std::string shell_word(std::string_view text);

/// The whole text as a number, in any locale. Empty if it is none or does not fit.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// Writes 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);

/// "1 run", "2,000 runs".
std::string counted(std::int64_t number, std::string_view noun);

/// "a, b, c", or with many, "a, b, c, d, e and 7 more".
std::string first_few(const std::vector<std::string>& names);

/// The text with spaces in place of control characters, which a terminal would obey.
std::string printable(std::string text);

/// The known name with the least edit distance, however great that is.
std::string nearest_name(std::string_view name, const std::vector<std::string>& known);

/// "did you mean `x`?" for the known name nearest to a misspelt one; empty if none is near.
/// The prefix, such as the dashes of an option, is shown before that name but not compared.
std::string suggest(std::string_view name, const std::vector<std::string>& known,
                    std::string_view prefix = "");

}  // namespace sosie
