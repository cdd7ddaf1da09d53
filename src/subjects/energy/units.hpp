#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/toml/document.hpp"

namespace sosie::energy {

/// In billionths of the side file's unit, so that events which are due at once are exactly so.
using Time = std::int64_t;
constexpr Time one_unit = 1'000'000'000;

/// In units, with no more digits than it needs.
std::string decimal_of(Time time);
double units_in(Time time);

/// Empty unless it is from a billionth to a billion units, with at most nine decimals.
std::optional<Time> exact_time(double units);
/// These three throw `InputError`.
Time time_of(double units, const Span& span);
Time time_in(const toml::Node& node);
double nanoseconds_in(const toml::Node& unit);

/// What one of a unit is in seconds, watts, joules, volts or amperes. Empty if it is no unit of
/// that quantity.
std::optional<double> seconds_in(std::string_view unit);
std::optional<double> watts_in(std::string_view unit);
std::optional<double> joules_in(std::string_view unit);
std::optional<double> volts_in(std::string_view unit);
std::optional<double> amperes_in(std::string_view unit);

/// As in `mJ` for a thousandth. Empty if no prefix fits.
std::string energy_unit_of(double joules);

}  // namespace sosie::energy
