// Infers the kinds of entities from the stems of their names: `robot1`, `robot 2` and `robot[3]`
// are of one kind. Names that share no stem, such as `A`, `B` and `C`, form one kind if there are
// at least three. The kind of a link is given by the kinds of its ends.

#include "formats/spectra/kinds.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sosie::spectra {
namespace {

constexpr std::ptrdiff_t least_pooled = 3;
constexpr const char* pooled_name = "constituents";

bool is_lone(const EntityKind& kind) {
  return !kind.holds_links && (kind.size == 1 || kind.name == pooled_name);
}

/// Whether the number of members of this kind varies between teams, but is constant once those with
/// unique names are counted too.
bool has_stand_ins(const Spectra& spectra, std::size_t kind) {
  const Graph& graph = spectra.graph;
  std::set<int> own_counts;
  std::set<int> joint_counts;
  for (const Record& record : spectra.records) {
    int own = 0;
    int lone = 0;
    for (const EntityId member : record.members) {
      own += graph.entities[member].kind == kind ? 1 : 0;
      lone += is_lone(graph.kinds[graph.entities[member].kind]) ? 1 : 0;
    }
    own_counts.insert(own);
    joint_counts.insert(own + lone);
  }
  return own_counts.size() > 1 && joint_counts.size() == 1;
}

}  // namespace

std::string stem_of(const std::string& key) {
  const std::string stem = key.substr(0, key.find_last_not_of("0123456789[]() _-#.") + 1);
  // A single letter after a separator is an index too, as in `pump a` and `pump_b`.
  const bool ends_in_letter =
      stem == key && key.size() > 2 && key.find_last_of(" _-") == key.size() - 2;
  return ends_in_letter ? key.substr(0, key.size() - 2) : stem;
}

void guess_kinds(const std::vector<std::string>& keys, Graph& graph) {
  std::map<std::string, int> uses;
  for (const std::string& key : keys) {
    ++uses[stem_of(key)];
  }
  const bool pools_lone_names =
      std::ranges::count_if(uses, [](const auto& use) { return use.second == 1; }) >= least_pooled;

  std::map<std::string, std::size_t> kinds;
  const auto assign = [&](Entity& entity, const std::string& name, bool holds_links) {
    const auto [known, is_new] = kinds.emplace((holds_links ? "-" : "") + name, graph.kinds.size());
    if (is_new) {
      graph.kinds.push_back({name, holds_links});
    }
    entity.kind = known->second;
    ++graph.kinds[entity.kind].size;
  };
  for (std::size_t at = 0; at < keys.size(); ++at) {
    const std::string stem = stem_of(keys[at]);
    const bool is_pooled = stem.empty() || (uses[stem] == 1 && pools_lone_names);
    assign(graph.entities[at], is_pooled ? pooled_name : stem, false);
  }
  for (std::size_t at = keys.size(); at < graph.entities.size(); ++at) {
    Entity& link = graph.entities[at];
    if (!link.ends) {
      assign(link, "links", true);
      continue;
    }
    const std::string from = graph.kinds[graph.entities[(*link.ends)[0]].kind].name;
    const std::string to = graph.kinds[graph.entities[(*link.ends)[1]].kind].name;
    assign(link,
           link.is_directed ? (from + "->").append(to)
                            : (std::min(from, to) + "<->").append(std::max(from, to)),
           true);
  }
}

void merge_unique_names(Spectra& spectra) {
  Graph& graph = spectra.graph;
  for (std::size_t kind = 0; kind < graph.kinds.size(); ++kind) {
    if (graph.kinds[kind].holds_links || is_lone(graph.kinds[kind]) ||
        !has_stand_ins(spectra, kind)) {
      continue;
    }
    for (Entity& entity : graph.entities) {
      if (is_lone(graph.kinds[entity.kind])) {
        entity.kind = kind;
        ++graph.kinds[kind].size;
      }
    }
    return;
  }
}

}  // namespace sosie::spectra
