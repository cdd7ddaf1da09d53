// Flattens the connectors of nested function types into direct links between elementary functions.
// Each connector is an edge between two ports, and a depth-first search through the ports of
// containers finds what each output reaches. An input that nothing writes is an input of the
// system.
//
// The ends of a connector come in either order, so the directions of its ports tell which way data
// flows. Seen from inside a container, its own input is a source.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/eastadl/instances.hpp"

namespace sosie::eastadl {
namespace {

/// A port of an instance, by the positions of both.
using InstancePort = std::pair<std::size_t, std::size_t>;

struct ConnectorEnd {
  InstancePort port;
  bool gives = false;
  bool takes = false;
};

class Wirer {
 public:
  Wirer(Index& index, const std::vector<Instance>& instances)
      : index_(index), instances_(instances) {
    for (std::size_t container = 0; container < instances.size(); ++container) {
      for (const Element* connector : items_of(*instances[container].type, "CONNECTORS")) {
        if (!instances[container].leaf) {
          connect(container, *connector);
        }
      }
    }
  }

  void write(Structure& structure) const {
    std::set<PortRef> driven;
    for (std::size_t at = 0; at < instances_.size(); ++at) {
      const std::optional<std::size_t> leaf = instances_[at].leaf;
      for (std::size_t port = 0; leaf && port < structure.leaves[*leaf].ports.size(); ++port) {
        const std::vector<PortRef> targets = targets_of({at, port});
        structure.leaves[*leaf].ports[port].targets = targets;
        driven.insert(targets.begin(), targets.end());
      }
    }
    add_inlets(structure, driven);
    structure.unread.insert(structure.unread.end(), unread_.begin(), unread_.end());
  }

 private:
  std::optional<ConnectorEnd> end_of(std::size_t container, const Element& reference) {
    std::size_t owner = container;
    if (!text_in(reference, "FUNCTION-PROTOTYPE-REF").empty()) {
      const auto& parts = instances_[container].parts;
      const auto found = parts.find(index_.follow(child_of(reference, "FUNCTION-PROTOTYPE-REF")));
      if (found == parts.end()) {
        return std::nullopt;
      }
      owner = found->second;
    }
    const Element& type = *instances_[owner].type;
    const std::vector<const Element*> ports = flow_ports_of(type);
    const Element* written = child_of(reference, "FUNCTION-PORT-REF");
    const Element* port = index_.follow(written);
    auto found = std::ranges::find(ports, port);
    if (found == ports.end() && port != nullptr) {
      // A copied connector may still name the port of the type that it was copied from.
      found = std::ranges::find(ports, name_of(*port),
                                [](const Element* one) { return name_of(*one); });
      if (found != ports.end()) {
        index_.warn(place_of(*written),
                    fmt::format("this port is of another type than `{}`, so its own `{}` is taken",
                                name_of(type), name_of(*port)));
      }
    }
    if (found == ports.end()) {
      return std::nullopt;
    }
    const std::string direction = direction_of(**found);
    const bool is_own = owner == container;
    return ConnectorEnd{{owner, static_cast<std::size_t>(found - ports.begin())},
                        direction != (is_own ? "OUT" : "IN"),
                        direction != (is_own ? "IN" : "OUT")};
  }

  void connect(std::size_t container, const Element& connector) {
    const auto pass_over = [&](std::string_view reason) {
      unread_.push_back(
          unread_element(connector, fmt::format("this connector cannot be taken: {}", reason)));
    };
    const std::vector<const Element*> references = items_of(connector, "PORT-IREFS");
    // Power ports stand for physical contact, and carry no data.
    const auto is_of_power = [&](const Element* reference) {
      const Element* port = index_.follow(child_of(*reference, "FUNCTION-PORT-REF"));
      return port != nullptr && tag_of(*port) == "FUNCTION-POWER-PORT";
    };
    if (!references.empty() && std::ranges::all_of(references, is_of_power)) {
      return;
    }
    std::vector<ConnectorEnd> ends;
    for (const Element* reference : references) {
      if (const std::optional<ConnectorEnd> end = end_of(container, *reference)) {
        ends.push_back(*end);
      }
    }
    if (references.size() != 2 || ends.size() != 2) {
      pass_over("it does not join two flow ports of this type and its parts");
      return;
    }
    bool flows = false;
    for (const auto& [from, to] : {std::pair(ends[0], ends[1]), std::pair(ends[1], ends[0])}) {
      if (from.gives && to.takes) {
        onward_[from.port].push_back(to.port);
        fed_.insert(to.port);
        flows = true;
      }
    }
    if (!flows) {
      pass_over(ends[0].gives ? "both its ends give data" : "both its ends take data");
    }
  }

  /// Data goes on through the ports of containers, and stops at those of leaves.
  [[nodiscard]] std::vector<PortRef> targets_of(const InstancePort& start) const {
    std::set<PortRef> targets;
    std::set<InstancePort> seen = {start};
    for (std::vector<InstancePort> open = {start}; !open.empty();) {
      const auto found = onward_.find(open.back());
      open.pop_back();
      for (const InstancePort& port :
           found == onward_.end() ? std::vector<InstancePort>{} : found->second) {
        const std::optional<std::size_t> leaf = instances_[port.first].leaf;
        if (!seen.insert(port).second) {
          continue;
        }
        if (leaf) {
          targets.insert({*leaf, port.second});
        } else {
          open.push_back(port);
        }
      }
    }
    return {targets.begin(), targets.end()};
  }

  /// Outer instances come first, and so give their names to what they feed.
  void add_inlets(Structure& structure, std::set<PortRef>& driven) const {
    std::vector<std::vector<std::string>> paths;
    for (std::size_t at = 0; at < instances_.size(); ++at) {
      const Instance& instance = instances_[at];
      const std::vector<const Element*> ports = flow_ports_of(*instance.type);
      for (std::size_t port = 0; port < ports.size(); ++port) {
        const bool is_open = at == 0 || !fed_.contains({at, port});
        std::vector<PortRef> targets =
            instance.leaf ? std::vector<PortRef>{{*instance.leaf, port}} : targets_of({at, port});
        const bool is_written = instance.leaf && driven.contains(targets.front());
        if (direction_of(*ports[port]) == "OUT" || is_written || targets.empty() ||
            !(is_open || instance.leaf)) {
          continue;
        }
        driven.insert(targets.begin(), targets.end());
        paths.push_back(path_of(instance));
        paths.back().push_back(name_of(*ports[port]));
        structure.inlets.push_back({{"", place_of(*ports[port])}, std::move(targets)});
      }
    }
    const std::vector<std::string> names = distinct_names(paths);
    for (std::size_t at = 0; at < names.size(); ++at) {
      structure.inlets[at].name.text = names[at];
    }
  }

  Index& index_;
  const std::vector<Instance>& instances_;
  std::map<InstancePort, std::vector<InstancePort>> onward_;
  std::set<InstancePort> fed_;
  std::vector<Unread> unread_;
};

}  // namespace

void add_wiring(Index& index, const std::vector<Instance>& instances, Structure& structure) {
  Wirer(index, instances).write(structure);
}

}  // namespace sosie::eastadl
