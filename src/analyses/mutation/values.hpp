#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sosie::mutation {

/// What may stand where a number does. `whole_so_far` is a real that is written without a point.
enum class Number : std::uint8_t { whole, whole_so_far, real };

/// What takes the place of a numeric constant.
class ReplacementValues {
 public:
  /// Each rule is a number, or `x` with `+`, `-`, `*` or `/` and a number. Without any, they are 0,
  /// half and twice the value, and for a whole number its neighbours. Throws `InputError`.
  explicit ReplacementValues(const std::vector<std::string>& rules);

  /// As text. A whole number stays one, rounded toward 0.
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
