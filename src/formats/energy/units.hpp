#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/toml/document.hpp"

namespace sosie::energy {

/// A time in billionths of the side file's unit. It is a whole number, so that simultaneous events
/// have exactly equal times.
using Time = std::int64_t;
constexpr Time one_unit = 1'000'000'000;

/// The time in the side file's unit, with no more digits than it needs.
std::string decimal_of(Time time);
double units_in(Time time);

/// Converts a number of units. Empty unless it is from a billionth to a billion units, with at most
/// nine decimals.
std::optional<Time> exact_time(double units);
/// The same, but it throws `InputError` at `span` for any other number.
Time time_of(double units, const Span& span);

// The next four read a value of the side file, and throw `InputError` if it does not fit.

Time time_in(const toml::Node& node);
/// A whole number of 32 bits. `true` is 1 and `false` is 0.
std::int64_t whole_in(const toml::Node& node);
/// A number that is not negative.
double amount_in(const toml::Node& node);
/// The length of the unit of time that the node names.
double nanoseconds_in(const toml::Node& unit);

/// What one of a unit is in seconds, watts, joules, volts or amperes. Empty if it is no unit of
/// that quantity.
std::optional<double> seconds_in(std::string_view unit);
std::optional<double> watts_in(std::string_view unit);
std::optional<double> joules_in(std::string_view unit);
std::optional<double> volts_in(std::string_view unit);
std::optional<double> amperes_in(std::string_view unit);

/// The unit of this size, such as `mJ` for 0.001. Empty if no prefix fits.
std::string energy_unit_of(double joules);

}  // namespace sosie::energy
