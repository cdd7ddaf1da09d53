#pragma once

#include <optional>
#include <string_view>

/// Single values, as spreadsheets in any locale write them.
namespace sosie::spectra {

/// With a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view text);

struct Count {
  double value = 0;
  /// Written like `5.000`, which is read as 5000 but could be 5.
  bool is_doubtful = false;
};

/// A whole number from 0, whose thousands may be set apart.
std::optional<Count> parse_count(std::string_view text);

/// Whether a mark such as `1`, `x` or `no` means that an entity took part. Empty text does not.
std::optional<bool> parse_mark(std::string_view text);

/// A decimal, with any percent sign left out, or a fraction such as `9/10`.
std::optional<double> parse_share(std::string_view text);

bool may_be_outcome(std::string_view text);

/// Whether a word such as `passed`, `FAIL` or `yes` means a pass.
std::optional<bool> parse_verdict(std::string_view text);

}  // namespace sosie::spectra
