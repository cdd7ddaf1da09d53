#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sosie::energy {

/// How far a signal may be from the expected one, at each of its samples.
struct SignalThreshold {
  double amount = 0;
  /// Whether `amount` is a share of the last expected value.
  bool is_relative = false;

  /// Parses a number that is not negative, followed by `%` if it is relative.
  static std::optional<SignalThreshold> parse(std::string_view text);

  [[nodiscard]] double limit_for(double last_expected) const;
  [[nodiscard]] std::string describe() const;
};

/// A difference that equals the limit but for rounding does not exceed it.
bool exceeds(double difference, double limit, double last_expected);

}  // namespace sosie::energy
