#include "subjects/traffic/network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

const std::vector<std::string> general_names = {
    "all",       "ambulance",     "private",   "emergency", "authority", "army",     "vip",
    "passenger", "hov",           "taxi",      "bus",       "coach",     "delivery", "truck",
    "trailer",   "motorcycle",    "moped",     "bicycle",   "evehicle",  "tram",     "rail_urban",
    "rail",      "rail_electric", "rail_fast", "ship",      "custom1",   "custom2"};

void require_edge(const std::string& edge, const Span& span, const NamedNetwork& named) {
  const auto& [test, network] = named;
  if (!network->edges.contains(edge)) {
    const std::string nearest = nearest_name(edge, {network->edges.begin(), network->edges.end()});
    throw InputError(span, fmt::format("the network of {} has no edge `{}`", test, edge),
                     lower_case(edge) == "all"
                         ? "the whole network is written NV(ALL), or target=\"all\""
                         : fmt::format("the nearest name is `{}`", nearest));
  }
}

void require_vehicles(const Policy& policy, const std::vector<NamedNetwork>& networks) {
  std::vector<std::string> known = general_names;
  for (const NamedNetwork& named : networks) {
    for (const auto& type : named.second->types) {
      known.push_back(type.first);
    }
  }
  const std::string& vehicles = policy.rule.vehicles;
  if (std::ranges::find(known, vehicles) == known.end()) {
    throw InputError(
        policy.places.vehicles,
        fmt::format("`{}` is no class of vehicles, and no test has such a type", vehicles),
        suggest(vehicles, known));
  }
}

void check_edges(const Policy& policy, const NamedNetwork& named,
                 std::vector<Diagnostic>& warnings) {
  const PolicyRule& rule = policy.rule;
  for (const Term* formula : {&rule.left, &rule.right, &rule.duration}) {
    for_each_term(*formula, [&](const Term& term) {
      if (term.measures_traffic() && term.edge != all_edges) {
        require_edge(term.edge, term.edge_span, named);
      }
    });
  }
  const std::vector<Approach>& approaches = named.second->approaches;
  for (std::size_t at = 0; at < rule.edges.size(); ++at) {
    const Span& span = policy.places.edges[at];
    require_edge(rule.edges[at], span, named);
    if (rule.reach != Reach::edges) {
      warnings.push_back(
          located(span, "this edge has no effect, since the operation's target is not `edges`"));
    } else if (std::ranges::find(approaches, rule.edges[at], &Approach::edge) == approaches.end()) {
      warnings.push_back(located(
          span,
          fmt::format("`{}` ends at no traffic light, so there is none to set", rule.edges[at])));
    }
  }
}

}  // namespace

std::map<std::string, std::size_t> Network::approach_numbers() const {
  std::map<std::string, std::size_t> numbers;
  for (std::size_t at = 0; at < approaches.size(); ++at) {
    numbers[approaches[at].edge] = at;
  }
  return numbers;
}

bool is_among(std::string_view vehicles, std::string_view type, std::string_view vehicle_class) {
  return vehicles == all_vehicles || vehicles == type || vehicles == vehicle_class ||
         (vehicles == "ambulance" && vehicle_class == "emergency");
}

std::vector<Diagnostic> check_against(const Policies& policies,
                                      const std::vector<NamedNetwork>& networks) {
  std::vector<Diagnostic> warnings;
  for (const Policy& policy : policies) {
    if (!networks.empty()) {
      require_vehicles(policy, networks);
    }
    for (const NamedNetwork& named : networks) {
      check_edges(policy, named, warnings);
    }
  }
  remove_repeats(warnings);
  return warnings;
}

}  // namespace sosie::traffic
