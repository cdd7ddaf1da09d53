#include "formats/parameters/settings.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

[[noreturn]] void refuse_size(const std::string& item) {
  throw InputError(fmt::format("--set {}: a sweep may have at most {} points", item,
                               with_commas(limits::sweep_points)));
}

/// `first:last` or `first:step:last`.
std::vector<std::string> range_values(const std::string& item, const std::string& range) {
  const std::vector<std::string> parts = split(range, ':');
  std::vector<double> numbers;
  for (const std::string& part : parts) {
    if (const std::optional<double> number = parse_real(part)) {
      numbers.push_back(*number);
    }
  }
  if (numbers.size() != parts.size() || parts.size() > 3) {
    throw InputError(fmt::format("--set {}: a range is `first:last` or `first:step:last`", item));
  }
  const double step = parts.size() == 3 ? numbers[1] : 1;
  // 0.1:0.1:0.3 must reach 0.3, although the quotient comes out just below 2.
  constexpr double rounding = 1e-9;
  const double steps = std::floor((numbers.back() - numbers.front()) / step + rounding);
  if (step == 0 || steps < 0 || (steps == 0 && numbers.front() != numbers.back())) {
    throw InputError(fmt::format("--set {}: this range never reaches its last value", item),
                     "the step stands in the middle, `first:step:last`, and is 1 if left out");
  }
  if (steps >= limits::sweep_points) {
    refuse_size(item);
  }
  std::vector<std::string> values;
  for (int at = 0; at <= static_cast<int>(steps); ++at) {
    const double value = numbers.front() + at * step;
    const bool is_zero = std::fabs(value) < rounding * std::fabs(step);
    values.push_back(fmt::format("{:.15g}", is_zero ? 0.0 : value));
  }
  return values;
}

void add_item(const std::string& item, std::vector<Settings>& points) {
  const std::size_t equals = item.find('=');
  const std::string name(trim(std::string_view(item).substr(0, equals)));
  const std::string value(equals == item.npos ? ""
                                              : trim(std::string_view(item).substr(equals + 1)));
  if (name.empty() || value.empty()) {
    throw InputError(fmt::format("--set takes NAME=VALUE, not `{}`", item),
                     parse_real(item) ? "a comma separates settings; write decimals with a point, "
                                        "and several values as a range `first:step:last`"
                                      : "");
  }
  for (const Setting& earlier : points.front()) {
    if (earlier.name == name) {
      throw InputError(fmt::format("--set gives `{}` twice", name));
    }
  }
  const bool is_range = value.find(':') != value.npos;
  const std::vector<std::string> values = is_range ? range_values(item, value) : std::vector{value};
  if (points.size() * values.size() > limits::sweep_points) {
    refuse_size(item);
  }
  std::vector<Settings> longer;
  for (const Settings& point : points) {
    for (const std::string& each : values) {
      longer.emplace_back(point).push_back({name, each, is_range});
    }
  }
  points = std::move(longer);
}

}  // namespace

std::vector<Settings> expand_settings(const std::vector<std::string>& arguments) {
  std::vector<Settings> points = {{}};
  for (const std::string& argument : arguments) {
    for (const std::string& item : split(argument, ',')) {
      if (!item.empty()) {
        add_item(item, points);
      }
    }
  }
  return points;
}

Settings single_settings(const std::vector<std::string>& arguments) {
  std::vector<Settings> points = expand_settings(arguments);
  if (points.size() > 1) {
    throw InputError("this command takes one value for each name in --set, not a range",
                     "`check` sweeps ranges");
  }
  return std::move(points.front());
}

}  // namespace sosie
