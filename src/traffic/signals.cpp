#include "traffic/signals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::traffic {

std::string signal_programs(const Network& network, const Recording& recording) {
  std::string text =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n<additional>\n", signals_mark);
  for (std::size_t at = 0; at < recording.states.size(); ++at) {
    text += fmt::format("  <tlLogic id=\"{}\" type=\"static\" programID=\"sosie\" offset=\"{}\">\n",
                        xml::escaped(network.lights[at].id), recording.begin);
    for (const auto& [state, ticks] : recording.states[at]) {
      text += fmt::format("    <phase duration=\"{:.12g}\" state=\"{}\"/>\n",
                          static_cast<double>(ticks) * network.tick_seconds, state);
    }
    text += "  </tlLogic>\n";
  }
  return text + "</additional>\n";
}

std::string watching_command(const Scenario& scenario, const std::string& signals_path, int seed) {
  std::vector<std::string> additional = scenario.files_of("additional-files");
  std::ranges::transform(additional, additional.begin(),
                         [&](const std::string& name) { return scenario.path_of(name); });
  additional.push_back(signals_path);
  return fmt::format("sumo-gui -c {} -a {} --seed {}", shell_word(scenario.path),
                     shell_word(join(additional, ",")), seed);
}

}  // namespace sosie::traffic
