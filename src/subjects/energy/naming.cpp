#include "subjects/energy/naming.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::energy {
namespace {

constexpr std::string_view words_of_uppaal =
    "A E M Pr R U W X abs and assert assign bool break broadcast case chan clock commit committed "
    "const continue control deadlock default do double dynamic else exists exit false fint for "
    "forall "
    "foreach gantt guard hybrid if imply import inf init int int32_t max meta min not numOf or "
    "priority "
    "probability process progress random rate return scalar select simulate spawn state strategy "
    "string "
    "struct sum sup switch sync system trans true typedef under urgent void while xor";

constexpr std::string_view words_of_the_automata =
    "Exec Hold Idle Init Inputs Measure Monitor N NEVER POWER Read Run TICK Write branch change "
    "cost due "
    "energy finish hurry i id is_settled latch next_change now power publish start stop time used";

}  // namespace

Naming::Naming(const Architecture& architecture) {
  for (const std::string_view words : {words_of_uppaal, words_of_the_automata}) {
    std::ranges::copy(split(words, ' '), std::inserter(taken_, taken_.end()));
  }
  const std::vector<Component>& components = architecture.components;
  std::ranges::transform(components, std::back_inserter(interfaces),
                         [&](const Component& component) { return claim(component.name); });
  std::ranges::transform(architecture.inputs, std::back_inserter(inputs),
                         [&](const Input& input) { return claim(input.name); });
  for (std::size_t at = 0; at < components.size(); ++at) {
    const Component& component = components[at];
    behaviours.push_back(claim(component.name + "_behaviour"));
    for (std::size_t port = 0; port < component.ports.size(); ++port) {
      if (component.ports[port].is_read) {
        buffers[{at, port}] = claim(component.name + "_" + component.ports[port].name);
      }
    }
    for (const std::size_t port : component.triggering_ports) {
      flags[{at, port}] = claim(buffers.at({at, port}) + "_is_new");
    }
  }
}

std::string Naming::local(std::string name) const {
  while (taken_.contains(name)) {
    name += '_';
  }
  return name;
}

std::string Naming::claim(std::string name) {
  return *taken_.insert(local(std::move(name))).first;
}

std::string Naming::delivery(const std::string& value, const std::vector<PortRef>& targets) const {
  std::string text;
  for (const PortRef& target : targets) {
    text += fmt::format("  {} = {};\n", buffers.at(target), value);
    if (const auto flag = flags.find(target); flag != flags.end()) {
      text += fmt::format("  {} = true;\n", flag->second);
    }
  }
  return text;
}

std::string double_literal(double number) {
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace sosie::energy
