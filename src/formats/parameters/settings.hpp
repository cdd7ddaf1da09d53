#pragma once

#include <string>
#include <vector>

namespace sosie {

/// A value for a constant, or for an attribute such as `robot[3].rate`.
struct Setting {
  std::string name;
  std::string value;
  bool is_swept = false;

  [[nodiscard]] bool is_attribute() const { return name.find('.') != std::string::npos; }
  bool operator==(const Setting&) const = default;
};

using Settings = std::vector<Setting>;

/// Reads the arguments of `--set`, and gives the settings for each combination of the values in
/// their ranges; the last range varies fastest. Throws `InputError` if one is malformed.
std::vector<Settings> expand_settings(const std::vector<std::string>& arguments);

/// Reads the settings of a command that does not sweep.
Settings single_settings(const std::vector<std::string>& arguments);

}  // namespace sosie
