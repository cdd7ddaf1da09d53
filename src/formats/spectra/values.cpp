#include "formats/spectra/values.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/limits.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

using Words = std::map<std::string, bool, std::less<>>;

std::optional<bool> look_up(const Words& words, std::string_view text) {
  const auto found = words.find(lower_case(text));
  return found == words.end() ? std::nullopt : std::optional(found->second);
}

/// Spreadsheets save truth values in the user's language.
std::optional<bool> parse_truth(std::string_view text) {
  static const Words words = {
      {"true", true}, {"false", false},  {"yes", true},       {"no", false},    {"y", true},
      {"n", false},   {"wahr", true},    {"falsch", false},   {"vrai", true},   {"faux", false},
      {"waar", true}, {"onwaar", false}, {"verdadero", true}, {"falso", false}, {"vero", true},
      {"✓", true},    {"✔", true},       {"✗", false},        {"✘", false},     {"t", true},
      {"f", false}};
  return look_up(words, text);
}

/// The digits of a number such as `12,345,678`, if it is grouped by this mark.
std::optional<std::string> ungrouped(std::string_view text, char mark) {
  const std::vector<std::string> groups = split(text, mark);
  const auto has_three = [](const std::string& group) { return group.size() == 3; };
  if (groups.size() < 2 || groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0' ||
      !std::all_of(groups.begin() + 1, groups.end(), has_three)) {
    return std::nullopt;
  }
  return join(groups, "");
}

}  // namespace

std::optional<double> parse_decimal(std::string_view text) {
  if (text == "inf" || text == "-inf") {
    return text == "inf" ? infinity : -infinity;
  }
  return parse_real(replace_all(replace_all(text, "\u2212", "-"), ',', "."));
}

std::optional<Count> parse_count(std::string_view text) {
  const auto is_count = [](double number) {
    return number >= 0 && number <= limits::count && number == std::floor(number);
  };
  const std::optional<double> decimal = parse_decimal(text);
  const bool is_whole = decimal && is_count(*decimal);
  for (const char mark : {',', '.', ' ', '\''}) {
    // There may be decimals after the groups, as in `1,200.00`.
    const std::size_t end = text.ends_with(mark == '.' ? ",00" : ".00") ? 3 : 0;
    const std::optional<std::string> digits = ungrouped(text.substr(0, text.size() - end), mark);
    const auto number = static_cast<double>(digits ? parse_integer(*digits).value_or(-1) : -1);
    if (is_count(number)) {
      return Count{number, is_whole};
    }
  }
  return is_whole ? std::optional(Count{*decimal}) : std::nullopt;
}

std::optional<bool> parse_mark(std::string_view text) {
  if (text.empty() || text == "0" || text == "1") {
    return text == "1";
  }
  static const Words marks = {{"x", true},  {"*", true},  {"•", true}, {"●", true},
                              {"-", false}, {"–", false}, {"o", false}};
  if (const std::optional<bool> mark = look_up(marks, text)) {
    return mark;
  }
  const double number = parse_decimal(text).value_or(-1);
  return number == 0 || number == 1 ? std::optional(number == 1) : parse_truth(text);
}

std::optional<double> parse_share(std::string_view text) {
  const std::vector<std::string> parts = split(text, '/');
  if (parts.size() != 2) {
    return parse_decimal(trim(replace_all(text, '%', "")));
  }
  const std::optional<std::int64_t> part = parse_integer(parts[0]);
  const std::int64_t whole = parse_integer(parts[1]).value_or(0);
  return part && whole > 0 ? std::optional(static_cast<double>(*part) / static_cast<double>(whole))
                           : std::nullopt;
}

bool may_be_outcome(std::string_view text) {
  return parse_verdict(text) || parse_count(text) || parse_share(text);
}

std::optional<bool> parse_verdict(std::string_view text) {
  static const Words verdicts = {{"pass", true},    {"passed", true},    {"ok", true},
                                 {"success", true}, {"succeeded", true}, {"fail", false},
                                 {"failed", false}, {"failure", false},  {"nok", false}};
  const std::optional<bool> verdict = look_up(verdicts, text);
  return verdict ? verdict : parse_truth(text);
}

}  // namespace sosie::spectra
