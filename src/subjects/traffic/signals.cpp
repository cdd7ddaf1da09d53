// Writes the lights of a run as fixed programs, so that SUMO alone can replay the run.
//
// Programs are usually loaded as an additional file. SUMO refuses one there in which two streams
// yield to each other, as they may when all lights blink. It does not check those of a network, so
// the file is then a network that includes the scenario's.

#include "subjects/traffic/signals.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "support/text.hpp"

namespace sosie::traffic {
namespace {

std::string document_of(const std::string& root, const std::string& attributes,
                        const std::string& content) {
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{0}\n<{1}{2}>\n{3}</{1}>\n",
                     signals_mark, root, attributes, content);
}

std::string programs_of(const Network& network, const Recording& recording) {
  std::string text;
  for (std::size_t at = 0; at < recording.states.size(); ++at) {
    text += fmt::format("  <tlLogic id=\"{}\" type=\"static\" programID=\"sosie\" offset=\"{}\">\n",
                        xml::escaped(network.lights[at].id), recording.begin);
    for (const auto& [state, ticks] : recording.states[at]) {
      text += fmt::format("    <phase duration=\"{:.12g}\" state=\"{}\"/>\n",
                          static_cast<double>(ticks) * network.tick_seconds, state);
    }
    text += "  </tlLogic>\n";
  }
  return text;
}

/// Includes the scenario's network after the recorded programs. The program that is loaded last is
/// active, so a schedule switches each light back to the recorded one.
std::string network_after_programs(const ScenarioTest& test, const Recording& recording) {
  std::string text;
  for (const std::string& name : test.scenario.files_of("net-file")) {
    text +=
        fmt::format("  <include href=\"{}\"/>\n",
                    xml::escaped(std::filesystem::absolute(test.scenario.path_of(name)).string()));
  }
  text += fmt::format(
      "  <WAUT id=\"sosie\" refTime=\"0\" startProg=\"sosie\"><wautSwitch time=\"{}\" "
      "to=\"sosie\"/></WAUT>\n",
      recording.begin + test.network.tick_seconds);
  for (const Light& light : test.network.lights) {
    text += fmt::format("  <wautJunction wautID=\"sosie\" junctionID=\"{}\"/>\n",
                        xml::escaped(light.id));
  }
  return text;
}

}  // namespace

std::optional<Signals> record_signals(Testbed& testbed, const RunSpec& run_spec,
                                      const Version& version, const std::string& path) {
  const std::optional<Recording> recording = testbed.record(run_spec, version);
  if (!recording) {
    return std::nullopt;
  }
  const ScenarioTest& test = testbed.tests()[run_spec.test];
  const auto command_with = [&](const char* option, const std::string& files) {
    return fmt::format("sumo-gui -c {} {} {} --seed {}", shell_word(test.scenario.path), option,
                       shell_word(files), testbed.sumo_seed(run_spec.run));
  };
  const std::string programs = programs_of(test.network, *recording);
  const std::string additional = document_of("additional", "", programs);
  if (!testbed.loads_with(run_spec.test, additional)) {
    return Signals{
        document_of("net", " version=\"1.9\"", programs + network_after_programs(test, *recording)),
        command_with("-n", path)};
  }
  std::vector<std::string> files = test.scenario.paths_of("additional-files");
  files.push_back(path);
  return Signals{additional, command_with("-a", join(files, ","))};
}

}  // namespace sosie::traffic
