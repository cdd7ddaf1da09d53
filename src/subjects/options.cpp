#include "subjects/options.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <iterator>
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::subjects {

void refuse_value(std::string_view option, std::string_view wanted, const std::string& text) {
  throw InputError(fmt::format("{} takes {}, not `{}`", option, wanted, text));
}

bool is_second(const char* option, const std::string& value, const std::string& first,
               const std::string& second) {
  if (lower_case(value) != first && lower_case(value) != second) {
    refuse_value(option, "`" + first + "` or `" + second + "`", value);
  }
  return lower_case(value) == second;
}

std::int64_t read_whole(std::string_view option, std::int64_t least, std::int64_t most,
                        const std::string& text) {
  // Read as a real, so that 1e6 will do.
  const double number = parse_real(text).value_or(-1);
  if (number != std::floor(number) ||
      !Range{static_cast<double>(least), static_cast<double>(most)}.contains(number)) {
    refuse_value(option, fmt::format("a whole number from {} to {}", least, with_commas(most)),
                 text);
  }
  return static_cast<std::int64_t>(number);
}

Option& Options::text(const std::string& names, const char* value_name, const std::string& help,
                      StoreValue store) {
  return options_.emplace_back(
      Option{names, Option::Values::one, value_name, help, group_, std::move(store), refusal_});
}

Option& Options::flag(const std::string& names, const std::string& help,
                      const std::function<void()>& set) {
  Option& option = text(names, "", help, [set](const std::string& /*value*/) { set(); });
  option.values = Option::Values::none;
  return option;
}

Option& Options::flag(const std::string& names, const std::string& help, bool& target) {
  return flag(names, help, [&target] { target = true; });
}

Option& Options::file(const std::string& names, const std::string& help,
                      std::optional<std::string>& target) {
  return text(names, "FILE", help, [&target](const std::string& value) { target = value; });
}

Option& Options::list(const std::string& names, const char* value_name, const std::string& help,
                      std::vector<std::string>& target) {
  Option& option = text(names, value_name, help,
                        [&target](const std::string& value) { target.push_back(value); });
  option.values = Option::Values::one_each_time;
  return option;
}

Option& Options::items(const std::string& names, const char* value_name, const std::string& help,
                       std::vector<std::string>& target) {
  Option& option = list(names, value_name, help, target);
  option.store = [&target](const std::string& value) {
    std::ranges::move(split(value, ','), std::back_inserter(target));
  };
  return option;
}

Option& Options::time(const std::string& names, const std::string& help,
                      std::optional<double>& target) {
  return text(names, "T", help, [names, &target](const std::string& value) {
    target = parse_real(value).value_or(-1);
    if (!Range{0, limits::count}.contains(*target)) {
      refuse_value(names, "a time from 0", value);
    }
  });
}

Option& Options::real(const std::string& names, const Range& range, const std::string& help,
                      double& target) {
  return text(names, "X", fmt::format("{} (default {})", help, target),
              [names, range, &target](const std::string& value) {
                target = read_real(names, range, value);
              });
}

double read_real(std::string_view option, const Range& range, const std::string& text) {
  const double number = parse_real(text).value_or(-1);
  if (!range.contains(number)) {
    refuse_value(option, fmt::format("a number from {} to {}", range.low, range.high), text);
  }
  return number;
}

Option& Options::paths(const std::string& names, const std::string& help,
                       std::vector<std::string>& target) {
  Option& option = list(names, names.starts_with('-') ? "PATH" : "", help, target);
  option.values = Option::Values::many;
  option.names_inputs = true;
  return option;
}

void Options::merge(const Option& option) {
  const auto same = std::ranges::find(options_, option.names, &Option::names);
  if (same == options_.end()) {
    options_.push_back(option);
    return;
  }
  same->store = [first = std::move(same->store), second = option.store](const std::string& value) {
    first(value);
    second(value);
  };
  if (same->help.empty()) {
    same->help = option.help;
  }
}

std::vector<std::string> Options::names() const {
  std::vector<std::string> all;
  for (const Option& option : options_) {
    std::ranges::move(split(option.names, ','), std::back_inserter(all));
  }
  return all;
}

bool Options::has(const std::string& name) const {
  return std::ranges::count(names(), name) > 0;
}

std::string Option::name() const {
  const std::size_t dashes = names.find("--");
  return split(names.substr(dashes == std::string::npos ? 0 : dashes), ',').front();
}

}  // namespace sosie::subjects
