#include "formats/energy/threshold.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/text.hpp"

namespace sosie::energy {

std::optional<SignalThreshold> SignalThreshold::parse(std::string_view text) {
  const bool is_relative = text.ends_with('%');
  const double number = parse_real(trim(text.substr(0, text.find('%')))).value_or(-1);
  if (number < 0 || !std::isfinite(number) || text.find('%') < text.size() - 1) {
    return std::nullopt;
  }
  return SignalThreshold{is_relative ? number / 100 : number, is_relative};
}

double SignalThreshold::limit_for(double last_expected) const {
  return is_relative ? amount * last_expected : amount;
}

std::string SignalThreshold::describe() const {
  return is_relative ? fmt::format("{:.12g}% of the last expected value", 100 * amount)
                     : fmt::format("{:.12g}", amount);
}

bool exceeds(double difference, double limit, double last_expected) {
  constexpr double rounding = 1e-9;
  return std::fabs(difference) > limit + rounding * std::fabs(last_expected);
}

}  // namespace sosie::energy
