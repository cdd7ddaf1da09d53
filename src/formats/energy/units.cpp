#include "formats/energy/units.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

struct Prefix {
  std::string_view letter;
  double factor;
};

/// The micro sign and the Greek letter look alike.
constexpr std::array<Prefix, 13> prefixes = {{{"", 1},
                                              {"k", 1e3},
                                              {"m", 1e-3},
                                              {"u", 1e-6},
                                              {"\u00B5", 1e-6},
                                              {"\u03BC", 1e-6},
                                              {"n", 1e-9},
                                              {"p", 1e-12},
                                              {"f", 1e-15},
                                              {"kilo", 1e3},
                                              {"milli", 1e-3},
                                              {"micro", 1e-6},
                                              {"nano", 1e-9}}};

using Bases = std::map<std::string, double, std::less<>>;

std::optional<double> size_of(std::string_view unit, const Bases& bases) {
  for (const auto& [letter, factor] : prefixes) {
    const auto base =
        unit.starts_with(letter) ? bases.find(unit.substr(letter.size())) : bases.end();
    if (base != bases.end()) {
      return factor * base->second;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string decimal_of(Time time) {
  std::string text = fmt::format("{}.{:09}", time / one_unit, time % one_unit);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

double units_in(Time time) {
  return static_cast<double>(time) / one_unit;
}

std::optional<Time> exact_time(double units) {
  constexpr double longest = 1e9;
  constexpr double rounding = 1e-6;
  const double parts = units * one_unit;
  const bool is_exact = std::fabs(parts - std::round(parts)) <= rounding * parts;
  return is_exact && parts >= 0.5 && units <= longest ? std::optional<Time>(std::llround(parts))
                                                      : std::nullopt;
}

Time time_of(double units, const Span& span) {
  if (const std::optional<Time> time = exact_time(units)) {
    return *time;
  }
  throw InputError(span,
                   fmt::format("a time must be from 0.000000001 to 1,000,000,000 units, with at "
                               "most nine decimals, and this is {}",
                               units),
                   units > 0 ? "choose another `unit`" : "");
}

Time time_in(const toml::Node& node) {
  return time_of(node.number(), node.span);
}

std::int64_t whole_in(const toml::Node& node) {
  const bool is_whole =
      node.kind == toml::Node::Kind::whole || node.kind == toml::Node::Kind::truth;
  if (!is_whole || std::fabs(node.amount) > std::numeric_limits<std::int32_t>::max()) {
    node.refuse("a whole number of 32 bits");
  }
  return static_cast<std::int64_t>(node.amount);
}

double amount_in(const toml::Node& node) {
  if (node.number() < 0) {
    node.refuse("0 or more");
  }
  return node.number();
}

double nanoseconds_in(const toml::Node& unit) {
  const double nanoseconds = std::round(seconds_in(unit.text()).value_or(0) * 1e9);
  if (nanoseconds < 1 || nanoseconds > 1e9) {
    unit.refuse("`s`, `ms`, `us` or `ns`");
  }
  return nanoseconds;
}

std::optional<double> seconds_in(std::string_view unit) {
  static const Bases words = {{"min", 60},     {"minutes", 60},  {"h", 3600},     {"hours", 3600},
                              {"days", 86400}, {"millis", 1e-3}, {"micros", 1e-6}};
  const std::string lower = lower_case(unit);
  // `ps` and `fs` are more likely names than units.
  const std::optional<double> size = words.contains(lower)
                                         ? words.at(lower)
                                         : size_of(lower, {{"s", 1}, {"sec", 1}, {"seconds", 1}});
  return size >= 1e-9 ? size : std::nullopt;
}

std::optional<double> watts_in(std::string_view unit) {
  return size_of(unit, {{"W", 1}, {"w", 1}, {"watt", 1}, {"watts", 1}, {"Watt", 1}, {"Watts", 1}});
}

std::optional<double> joules_in(std::string_view unit) {
  return size_of(unit, {{"J", 1},
                        {"j", 1},
                        {"joule", 1},
                        {"joules", 1},
                        {"Joule", 1},
                        {"Joules", 1},
                        {"Ws", 1},
                        {"Wh", 3600},
                        {"wh", 3600}});
}

std::optional<double> volts_in(std::string_view unit) {
  return size_of(unit, {{"V", 1}, {"v", 1}, {"volt", 1}, {"volts", 1}, {"Volt", 1}, {"Volts", 1}});
}

std::optional<double> amperes_in(std::string_view unit) {
  const std::optional<double> size = size_of(unit, {{"A", 1},
                                                    {"a", 1},
                                                    {"amp", 1},
                                                    {"amps", 1},
                                                    {"Amp", 1},
                                                    {"Amps", 1},
                                                    {"ampere", 1},
                                                    {"amperes", 1}});
  // `Pa` in lower case would be picoamperes, but it is a unit of pressure.
  return size >= 1e-9 ? size : std::nullopt;
}

std::string energy_unit_of(double joules) {
  for (const auto& [letter, factor] : prefixes) {
    if (std::fabs(joules / factor - 1) < 1e-9) {
      return std::string(letter) + "J";
    }
  }
  return "";
}

}  // namespace sosie::energy
