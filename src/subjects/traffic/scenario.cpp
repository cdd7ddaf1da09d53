// Reads a `.sumocfg` file into the options that the worker gives to SUMO. Options that only produce
// output are dropped. Those that would fix the seed or remove vehicles from a jam are dropped or
// changed, with a warning. The digest covers the remaining options and the contents of the input
// files, so a stored run is reused only for the same scenario.

#include "subjects/traffic/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <set>

#include "formats/xml/document.hpp"
#include "subjects/traffic/sumo_files.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/stable_hash.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

namespace files = std::filesystem;

/// Whether an option can be dropped without changing the traffic. An output that is not recognised
/// here only costs time, since the worker cannot write files.
bool is_passed_over(const SumoOption& option) {
  static const std::set<std::string> topics = {"configuration", "output", "report", "traci_server",
                                               "gui_only"};
  // Threads do not survive a fork.
  return topics.contains(option.topic) || option.name.find("output") != std::string::npos ||
         option.name.ends_with(".file") || option.name.ends_with("threads") ||
         option.name == "random" || option.name == "device.tripinfo.explicit";
}

/// Whether SUMO reads this value of a Boolean option as true.
bool is_switched_on(const std::string& value) {
  static const std::set<std::string> words = {"1", "yes", "true", "on", "x", "t"};
  return words.contains(lower_case(value));
}

/// Replaces each `${NAME}` from the environment, as SUMO does.
std::string expanded(std::string text) {
  for (std::size_t begin = text.find("${"); begin != std::string::npos;
       begin = text.find("${", begin)) {
    const std::size_t end = text.find('}', begin);
    if (end == std::string::npos) {
      break;
    }
    const char* const found = secure_getenv(text.substr(begin + 2, end - begin - 2).c_str());
    const std::string_view value = found == nullptr ? "" : found;
    text.replace(begin, end + 1 - begin, value);
    begin += value.size();
  }
  return text;
}

/// SUMO's editors save a space in a file's name as `%20`.
std::string unescaped(std::string name) {
  for (std::size_t at = name.find('%'); at != std::string::npos && at + 2 < name.size();
       at = name.find('%', at + 1)) {
    unsigned char letter = 0;
    const char* const end = name.data() + at + 3;
    if (std::from_chars(end - 2, end, letter, 16).ptr == end) {
      name.replace(at, 3, 1, static_cast<char>(letter));
    }
  }
  return name;
}

class ScenarioReader {
 public:
  ScenarioReader(const std::string& path, const SumoOptions& known)
      : known_(known),
        scenario_{path, files::absolute(path).parent_path().string()},
        root_(xml::read(sources_.load(path))) {}

  Scenario run() {
    if (!lower_case(root_.name.raw).ends_with("configuration")) {
      throw InputError(root_.name.span,
                       fmt::format("a test is a SUMO <configuration>, not <{}>", root_.name.raw));
    }
    read_options(root_);
    if (!scenario_.options.contains("net-file")) {
      throw InputError(root_.name.span, "the configuration names no <net-file>");
    }
    scenario_.inputs.push_back(scenario_.path);
    for (const auto& [option, value] : scenario_.options) {
      if (std::ranges::find(input_options, option) == input_options.end()) {
        digest_.add(option).add(value);
      }
    }
    read_files();
    scenario_.digest = digest_.text();
    return std::move(scenario_);
  }

 private:
  void read_options(const xml::Element& section) {
    for (const xml::Element& element : section.children) {
      const xml::Text* value = element.attribute("value");
      value = value != nullptr ? value : element.attribute("v");
      if (value != nullptr || !element.texts.empty()) {
        add_option(element.name, value != nullptr ? *value : element.content());
      } else if (!element.attributes.empty()) {
        throw InputError(element.name.span, fmt::format("<{}> needs a `value`", element.name.raw));
      }
      read_options(element);
    }
  }

  void add_option(const xml::Text& name, const xml::Text& value) {
    const auto found = known_.find(name.raw);
    const SumoOption known = found == known_.end() ? SumoOption{name.raw, ""} : found->second;
    const std::string& option = known.name;
    if (!places_.emplace(option, value.span).second) {
      throw InputError(name.span, fmt::format("`{}` is given twice", option));
    }
    const auto warn = [&](const char* reason) {
      scenario_.warnings.push_back(
          located(name.span, fmt::format("`{}` is not used: {}", option, reason)));
    };
    if (option == "seed" || (option == "random" && is_switched_on(value.raw))) {
      warn("runs get their seeds from --seed");
    } else if (option == "max-depart-delay" || option == "time-to-teleport.remove") {
      warn("vehicles that vanish would make a jam look like an improvement");
    } else if (option == "collision.action" && expanded(value.decoded()) == "remove") {
      scenario_.options[option] = "warn";
      scenario_.warnings.push_back(located(name.span,
                                           "`remove` is taken as `warn`: vehicles that vanish "
                                           "would make a crash look like an improvement"));
    } else if (option == "mesosim" && is_switched_on(value.raw)) {
      throw InputError(name.span,
                       "policies need the microscopic simulation, whose vehicles obey every light");
    } else if (option == "device.tripinfo.probability" || option == "device.ssm.probability") {
      // All vehicles need the tripinfo device, and the SSM device only measures. The option is
      // changed and not dropped, since SUMO would then skip a random draw and give other devices to
      // other vehicles.
      if (parse_real(value.raw) >= 0) {
        scenario_.options[option] = option == "device.ssm.probability" ? "0" : "1";
      }
    } else if (!is_passed_over(known) && !value.raw.empty()) {
      const bool names_files = std::ranges::find(input_options, option) != input_options.end();
      scenario_.options[option] =
          expanded(names_files ? unescaped(value.decoded()) : value.decoded());
    }
  }

  std::vector<std::string> readable_paths_of(const std::string& option) {
    std::vector<std::string> paths = scenario_.paths_of(option);
    for (const std::string& path : paths) {
      if (!is_readable_file(path)) {
        throw InputError(places_.at(option), fmt::format("cannot read the file {}", path));
      }
    }
    return paths;
  }

  void read_files() {
    for (const std::string& option : input_options) {
      const FileVisitor note = [&](const std::string& path, const std::string& text) {
        scenario_.inputs.push_back(path);
        digest_.add(option).add(text);
        if (option == "route-files") {
          warn_if_unsorted(path, text);
        }
      };
      const std::vector<std::string> paths = readable_paths_of(option);
      if (option == "additional-files") {
        read_additional(elements_of(paths, note));
        continue;
      }
      // These may be large, and are parsed only if they may hold something of interest.
      for (const std::string& path : paths) {
        const std::string text = unpacked_bytes_of(path);
        if (text.find("<include") != std::string::npos || text.find("<WAUT") != std::string::npos) {
          read_additional(elements_of({path}, note));
        } else {
          note(path, text);
        }
      }
    }
  }

  void warn_if_unsorted(const std::string& path, const std::string& routes) {
    const auto steps = scenario_.options.find("route-steps");
    const bool is_read_at_once = steps != scenario_.options.end() && parse_real(steps->second) <= 0;
    if (const std::optional<std::size_t> offset =
            is_read_at_once ? std::nullopt : find_unsorted_trip(routes)) {
      const auto line = 1 + std::ranges::count(std::string_view(routes).substr(0, *offset), '\n');
      scenario_.warnings.push_back(warning_in(
          {path, static_cast<int>(line)},
          "SUMO drops this and any other trip that departs before an earlier one; sort the file"));
    }
  }

  void read_additional(const pugi::xml_document& document) {
    scenario_.has_calibrators |= !document.document_element().child("calibrator").empty();
    std::ranges::move(switches_in(document), std::back_inserter(scenario_.switches));
    std::ranges::move(rerouting_ends_in(document), std::back_inserter(scenario_.rerouting_ends));
  }

  const SumoOptions& known_;
  Sources sources_;
  Scenario scenario_;
  xml::Element root_;
  std::map<std::string, Span> places_;
  StableHash digest_;
};

}  // namespace

std::vector<std::string> Scenario::files_of(const std::string& option) const {
  const auto found = options.find(option);
  std::vector<std::string> names = split(found == options.end() ? "" : found->second, ',');
  std::erase(names, "");
  return names;
}

std::string Scenario::path_of(const std::string& name) const {
  return files::path(path).parent_path() / name;
}

std::vector<std::string> Scenario::paths_of(const std::string& option) const {
  std::vector<std::string> paths = files_of(option);
  std::ranges::transform(paths, paths.begin(),
                         [&](const std::string& name) { return path_of(name); });
  return paths;
}

void Scenario::note_inputs(const std::vector<std::string>& paths) {
  std::set<std::string> known;
  for (const std::string& input : inputs) {
    known.insert(files::weakly_canonical(input));
  }
  for (const std::string& other : paths) {
    if (known.insert(other).second) {
      inputs.push_back(other);
      digest = stable_hash_of(digest, bytes_of(other));
    }
  }
}

Scenario read_scenario(const std::string& path, const SumoOptions& known) {
  return ScenarioReader(path, known).run();
}

}  // namespace sosie::traffic
