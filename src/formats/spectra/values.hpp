#pragma once

#include <optional>
#include <string_view>

/// Parsers for the kinds of cells that only spectra have.
namespace sosie::spectra {

/// Parses a number that is known to be below a thousand, so that `1,000` is 1.
std::optional<double> parse_small(std::string_view text);

/// Parses a mark such as `1`, `x` or `no` as whether an entity took part. An empty text means that
/// it did not.
std::optional<bool> parse_mark(std::string_view text);

/// Parses a decimal number, ignoring any percent sign, or a fraction such as `9/10`.
std::optional<double> parse_share(std::string_view text);

bool may_be_outcome(std::string_view text);

/// Whether a word such as `passed`, `FAIL` or `yes` means a pass.
std::optional<bool> parse_verdict(std::string_view text);

}  // namespace sosie::spectra
