#include "analyses/mutation/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::mutation {

ReplacementValues::ReplacementValues(const std::vector<std::string>& rules) {
  std::ranges::transform(rules, std::back_inserter(rules_), read_rule);
  if (rules.empty()) {
    rules_ = {{0, 0}, {0.5, 0}, {2, 0}, {1, -1, true}, {1, 1, true}};
  }
}

ReplacementValues::AffineChange ReplacementValues::read_rule(const std::string& text) {
  const std::string packed = lower_case(replace_all(text, ' ', ""));
  if (const std::optional<double> number = parse_real(packed)) {
    return {0, *number};
  }
  const std::optional<double> operand =
      packed.size() > 2 && packed[0] == 'x' ? parse_real(packed.substr(2)) : std::nullopt;
  if (operand && (packed[1] == '+' || packed[1] == '-')) {
    return {1, packed[1] == '+' ? *operand : -*operand};
  }
  if (operand && (packed[1] == '*' || (packed[1] == '/' && *operand != 0))) {
    return {packed[1] == '*' ? *operand : 1 / *operand, 0};
  }
  throw InputError(fmt::format("--values: `{}` is no replacement value", text),
                   "give numbers or changes of x, as in --values '0,x+1,x*2,x/2'");
}

std::vector<std::string> ReplacementValues::of(double value, Number kind) const {
  std::vector<std::string> texts;
  for (const auto& [factor, summand, is_for_whole_numbers] : rules_) {
    // Twelve digits hide the rounding of a factor such as a third.
    std::string text = fmt::format("{:.12g}", factor * value + summand + 0.0);
    const double number = parse_real(text).value_or(value);
    if (kind == Number::whole) {
      text = fmt::format("{:.0f}", std::trunc(number) + 0.0);
    } else if (kind == Number::real && text.find_first_of(".e") == std::string::npos) {
      text += ".0";
    }
    if (parse_real(text).value_or(value) != value &&
        (kind != Number::real || !is_for_whole_numbers)) {
      texts.push_back(text);
    }
  }
  return texts;
}

}  // namespace sosie::mutation
