#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sosie::mutation {

/// The kind of number that a place requires. `whole_so_far` is a real that is written without a
/// decimal point.
enum class Number : std::uint8_t { whole, whole_so_far, real };

/// The values that replace a numeric constant in mutants.
class ReplacementValues {
 public:
  /// Each rule is a number, or `x` followed by `+`, `-`, `*` or `/` and a number. Without rules,
  /// the replacements are 0, half and twice the value, and for a whole number also its neighbours.
  /// Throws `InputError` for a malformed rule.
  explicit ReplacementValues(const std::vector<std::string>& rules);

  /// The replacements of `value`, as text. Those of a whole number are rounded toward 0.
  [[nodiscard]] std::vector<std::string> of(double value, Number kind) const;

 private:
  struct AffineChange {
    double factor = 1;
    double summand = 0;
    bool is_for_whole_numbers = false;
  };

  static AffineChange read_rule(const std::string& text);

  std::vector<AffineChange> rules_;
};

}  // namespace sosie::mutation
