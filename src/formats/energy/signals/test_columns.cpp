#include "formats/energy/signals/test_columns.hpp"

#include <algorithm>
#include <map>

#include "support/text.hpp"

namespace sosie::energy {

Role role_of(const Heading& heading) {
  static const std::map<std::string, Role> roles = {{"energy", Role::energy},
                                                    {"expected", Role::energy},
                                                    {"expected energy", Role::energy},
                                                    {"threshold", Role::threshold},
                                                    {"format", Role::format},
                                                    {"checksum", Role::remark},
                                                    {"run", Role::remark},
                                                    {"comment", Role::remark},
                                                    {"comments", Role::remark},
                                                    {"note", Role::remark},
                                                    {"notes", Role::remark},
                                                    {"remark", Role::remark},
                                                    {"remarks", Role::remark},
                                                    {"description", Role::remark}};
  const auto found = roles.find(replace_all(lower_case(heading.name), '_', " "));
  if (found == roles.end()) {
    return heading.text.empty() ? Role::remark : Role::input;
  }
  return found->second;
}

std::vector<std::string> input_headings(const Architecture& architecture) {
  std::vector<std::string> headings;
  std::ranges::transform(architecture.inputs, std::back_inserter(headings), [](const Input& input) {
    const Heading heading = Heading::of({input.name, {}});
    const bool is_time = lower_case(heading.name) == "time" || lower_case(heading.name) == "t";
    return is_time || role_of(heading) != Role::input ? "input " + input.name : input.name;
  });
  return headings;
}

std::string with_unit(const std::string& name, const std::string& unit) {
  return unit.empty() ? name : name + " [" + unit + "]";
}

}  // namespace sosie::energy
