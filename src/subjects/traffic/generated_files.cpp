#include "subjects/traffic/generated_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/xml/document.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

constexpr std::string_view before_checksum =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Written by sosie generate; checksum ";
constexpr std::string_view after_checksum = ". -->\n";

}  // namespace

std::string generated_file_with(const std::string& body) {
  return fmt::format("{}{}{}{}", before_checksum, stable_hash_of(body), after_checksum, body);
}

Scenario with_routes(Scenario scenario, const std::string& routes_name) {
  scenario.options.erase("scale");
  std::erase_if(scenario.options,
                [](const auto& option) { return option.first.starts_with("load-state"); });
  scenario.options["route-files"] = routes_name;
  return scenario;
}

std::string configuration_for(const Scenario& base, const std::string& folder,
                              const std::string& routes_name) {
  std::string text = "<configuration>\n";
  for (auto [option, value] : with_routes(base, routes_name).options) {
    const bool names_files = std::ranges::find(input_options, option) != input_options.end() ||
                             option == "phemlight-path";
    if (names_files && option != "route-files") {
      std::vector<std::string> paths = base.paths_of(option);
      for (std::string& path : paths) {
        path = std::filesystem::proximate(std::filesystem::absolute(path),
                                          std::filesystem::absolute(folder));
        if (path.find(',') != std::string::npos) {
          throw InputError::about_file(
              folder, fmt::format("a test here would name {}, and SUMO splits a path at a comma; "
                                  "choose a folder beside the scenario",
                                  path));
        }
      }
      value = replace_all(join(paths, ","), '%', "%25");
    }
    text += fmt::format("  <{} value=\"{}\"/>\n", option, xml::escaped(value));
  }
  return generated_file_with(text + "</configuration>\n");
}

std::optional<StoredChecksum> checksum_in(const std::string& path) {
  const std::string text = without_carriage_returns(bytes_of(path));
  const std::size_t end = text.find(after_checksum);
  if (!text.starts_with(before_checksum) || end == std::string::npos) {
    return std::nullopt;
  }
  return StoredChecksum{text.substr(before_checksum.size(), end - before_checksum.size()),
                        {text.substr(end + after_checksum.size())}};
}

}  // namespace sosie::traffic
