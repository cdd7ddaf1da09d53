#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

namespace sosie {
namespace {

template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) {
    return std::nullopt;
  }
  return number;
}

bool same_letter(char left, char right) {
  return std::tolower(static_cast<unsigned char>(left)) ==
         std::tolower(static_cast<unsigned char>(right));
}

/// The restricted Damerau-Levenshtein distance: the fewest insertions, deletions, replacements and
/// swaps of neighbours that turn one word into the other. Letter case is ignored.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> before(to.size() + 1);
  std::vector<std::size_t> above(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (same_letter(from[i - 1], to[j - 1]) ? 0 : 1);
      row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) {
      return parts;
    }
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    text.append(at == 0 ? "" : separator).append(parts[at]);
  }
  return text;
}

std::string replace_all(std::string_view text, char letter, std::string_view replacement) {
  std::string replaced;
  for (const char& each : text) {
    replaced += each == letter ? replacement : std::string_view(&each, 1);
  }
  return replaced;
}

std::string replace_all(std::string_view text, std::string_view part,
                        std::string_view replacement) {
  std::string replaced;
  for (std::size_t at = text.find(part); at != text.npos; at = text.find(part)) {
    replaced.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + part.size());
  }
  return replaced.append(text);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    const auto byte = static_cast<unsigned char>(lower[at]);
    const bool is_accented_capital =
        at > 0 && lower[at - 1] == '\xC3' && byte >= 0x80 && byte <= 0x9E && byte != 0x97;
    if ((byte >= 'A' && byte <= 'Z') || is_accented_capital) {
      lower[at] = static_cast<char>(byte + ('a' - 'A'));
    }
  }
  return lower;
}

bool consists_of(std::string_view text, std::string_view other_characters) {
  return !text.empty() && std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           other_characters.find(letter) != other_characters.npos;
  });
}

std::string shell_word(std::string_view text) {
  if (consists_of(text, "_-./=,+:")) {
    return std::string(text);
  }
  return fmt::format("'{}'", replace_all(text, '\'', "'\\''"));
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_number<std::int64_t>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const std::optional<double> number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string with_commas(std::int64_t number) {
  if (number > -1000 && number < 1000) {
    return std::to_string(number);
  }
  return fmt::format("{},{:03}", with_commas(number / 1000), std::abs(number % 1000));
}

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string first_few(const std::vector<std::string>& names) {
  constexpr std::ptrdiff_t few = 5;
  if (std::ssize(names) <= few + 1) {
    return join(names, ", ");
  }
  return fmt::format("{} and {} more", join({names.begin(), names.begin() + few}, ", "),
                     with_commas(std::ssize(names) - few));
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return std::iscntrl(static_cast<unsigned char>(letter)) != 0; }, ' ');
  return text;
}

std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t most_letters = 100;
  const auto nearest = std::ranges::min_element(known, {}, [&](const std::string& candidate) {
    return edit_distance(name.substr(0, most_letters), candidate);
  });
  return nearest == known.end() ? "" : *nearest;
}

std::string suggest(std::string_view name, const std::vector<std::string>& known,
                    std::string_view prefix) {
  constexpr std::size_t longest_name = 100;
  if (name.size() > longest_name) {
    return "";
  }
  std::size_t best_distance = (name.size() + 1) / 3 + 1;
  const std::string* best = nullptr;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < best_distance && candidate != name) {
      best_distance = distance;
      best = &candidate;
    }
  }
  return best == nullptr ? "" : fmt::format("did you mean `{}{}`?", prefix, *best);
}

}  // namespace sosie
