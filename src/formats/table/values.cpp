// Reads a number without knowing the locale, by trying both the point and the comma as its decimal
// mark. A thousands separator is valid only between groups of three digits, which rules out one
// reading for most numbers. The caller decides between two that remain.

#include "formats/table/values.hpp"

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace sosie::table {
namespace {

bool is_decimal_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Whether `mark` separates thousands: the first group has one to three digits, and all others have
/// three.
bool has_thousands(std::string_view whole, char mark) {
  whole.remove_prefix(whole.starts_with('-') || whole.starts_with('+') ? 1 : 0);
  const std::size_t first = whole.find(mark);
  if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0) {
    return false;
  }
  for (std::size_t at = first; at < whole.size(); ++at) {
    if ((at - first) % 4 == 0 ? whole[at] != mark : !is_decimal_digit(whole[at])) {
      return false;
    }
  }
  return true;
}

std::optional<double> value_with(std::string_view text, char decimal_mark) {
  const std::optional<std::string> plain = plain_number(text, decimal_mark);
  return plain ? parse_real(*plain) : std::nullopt;
}

}  // namespace

bool is_missing(std::string_view text) {
  static const std::set<std::string, std::less<>> words = {
      "",     "na",   "n/a", "n.a.",   "#n/a",    "#nv", "<na>", "nan", "-nan",
      "null", "none", "\\n", "(none)", "(blank)", "-",   "--",   "–",   "—"};
  constexpr std::size_t longest_word = 7;
  if (!text.empty() && is_decimal_digit(text.back())) {
    return false;
  }
  // `Na` and `Nan` are names, unlike `NA` and `NaN`.
  return text.size() <= longest_word && text != "Na" && text != "Nan" &&
         words.contains(lower_case(text));
}

bool is_spreadsheet_error(std::string_view text) {
  return text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')) &&
         text.find(' ') == text.npos;
}

std::optional<std::string> plain_number(std::string_view text, char decimal_mark) {
  std::string plain(text);
  if (plain.find('\xE2') != plain.npos) {
    plain = replace_all(replace_all(plain, "\u2212", "-"), "\u2019", "'");
  }
  for (const char mark : {decimal_mark == '.' ? ',' : '.', ' ', '\''}) {
    const std::size_t end = std::min(plain.find(decimal_mark), plain.size());
    if (plain.find(mark) < end && has_thousands(plain.substr(0, end), mark)) {
      plain.replace(0, end, replace_all(plain.substr(0, end), mark, ""));
    }
  }
  if (decimal_mark == ',' && plain.find('.') != plain.npos) {
    return std::nullopt;
  }
  std::ranges::replace(plain, decimal_mark, '.');
  return parse_real(plain) ? std::optional(plain) : std::nullopt;
}

Readings readings_of(std::string_view text) {
  // Nearly all numbers are in plain C notation, and can be parsed without a copy.
  if (const std::optional<double> value = parse_real(text)) {
    if (text.find('.') == text.npos) {
      return {value, value};
    }
    return {value,
            has_thousands(text, '.') ? parse_real(replace_all(text, '.', "")) : std::nullopt};
  }
  if (text.find_first_of(".,' \xE2") == text.npos) {
    return {};
  }
  // This rejects lists of names early, since a table may have many long ones.
  if (std::string_view("0123456789+-.,\xE2").find(text.front()) == text.npos) {
    return {};
  }
  return {value_with(text, '.'), value_with(text, ',')};
}

bool is_number(std::string_view text) {
  return parse_real(text) || readings_of(text).is_number();
}

Amount amount_of(std::string_view text) {
  if (text.empty() || is_decimal_digit(text.back())) {
    return {text, {}};
  }
  const std::size_t last_digit = text.find_last_of("0123456789");
  if (last_digit == text.npos) {
    return {text, {}};
  }
  const std::size_t end = std::min(text.find_first_not_of(".,", last_digit + 1), text.size());
  return {text.substr(0, end), trim(text.substr(end))};
}

}  // namespace sosie::table
