// Multiway synchronisation, as in PRISM. An action needs one command from each module that has any
// for it, so its commands are grouped by module. All other commands act alone.

#include "engine/lower/chain/alternatives.hpp"

#include <map>

namespace sosie::engine {

std::vector<Alternative> alternatives_of(const Model& model) {
  std::map<std::string, std::vector<Party>> parties;
  for (const Module& module : model.chain().modules) {
    std::set<std::string> joined;
    for (const Command& command : module.commands) {
      if (joined.insert(command.action).second) {
        parties[command.action].emplace_back();
      }
      parties[command.action].back().push_back(&command);
    }
  }
  std::vector<Alternative> alternatives;
  for (const Module& module : model.chain().modules) {
    for (const Command& command : module.commands) {
      const std::vector<Party>& all = parties[command.action];
      if (command.action.empty() || all.size() == 1) {
        alternatives.push_back({command.action, {Party{&command}}});
      } else if (all[0][0] == &command) {
        alternatives.push_back({command.action, all});
      }
    }
  }
  return alternatives;
}

}  // namespace sosie::engine
