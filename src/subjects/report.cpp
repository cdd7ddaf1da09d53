#include "subjects/report.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie::subjects {

std::string describe_call(std::uint64_t seed, const Settings& settings) {
  std::vector<std::string> parts = {fmt::format("Seed {}", seed)};
  for (const Setting& setting : settings) {
    if (!setting.is_swept) {
      parts.push_back(setting.name + "=" + setting.value);
    }
  }
  return join(parts, ", ") + ".";
}

}  // namespace sosie::subjects
