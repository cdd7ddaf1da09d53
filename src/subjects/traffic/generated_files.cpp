#include "subjects/traffic/generated_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/xml/document.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::traffic {

std::string with_checksum(const std::string& body) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Written by sosie generate; checksum {}. "
      "-->\n{}",
      digest_of(body), body);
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
  return with_checksum(text + "</configuration>\n");
}

bool is_as_generated(const std::string& bytes) {
  const std::string text = without_carriage_returns(bytes);
  constexpr std::string_view end_of_head = "-->\n";
  const std::size_t found = text.find(end_of_head);
  return found != text.npos && text == with_checksum(text.substr(found + end_of_head.size()));
}

}  // namespace sosie::traffic
