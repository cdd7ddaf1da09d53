// Reads the structure of a system from an EAXML file. The system is the type that the side file
// names, or else the declared functional architecture, or else the one outermost type. It is
// unfolded into elementary functions, which then get their wiring and their annotations.

#include "formats/eastadl/structure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/eastadl/instances.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::eastadl {
namespace {

using Elements = std::vector<const Element*>;

Elements function_types(const Index& index) {
  Elements types;
  for (const char* tag :
       {"DESIGN-FUNCTION-TYPE", "HARDWARE-FUNCTION-TYPE", "LOCAL-DEVICE-MANAGER",
        "BASIC-SOFTWARE-FUNCTION-TYPE", "ANALYSIS-FUNCTION-TYPE", "FUNCTIONAL-DEVICE"}) {
    std::ranges::copy(index.all(tag), std::back_inserter(types));
  }
  return types;
}

std::vector<std::string> names_of(const Elements& elements) {
  std::vector<std::string> names;
  std::ranges::transform(elements, std::back_inserter(names),
                         [](const Element* one) { return identifier_for(name_of(*one)); });
  return names;
}

/// The design level may reuse a name of the analysis level, and comes first.
const Element& type_named(const Index& index, const Name& name) {
  const Elements types = function_types(index);
  const std::vector<std::string> names = names_of(types);
  const auto found = std::ranges::find(names, identifier_for(name.text));
  if (found == names.end()) {
    throw InputError(name.span, fmt::format("there is no function type `{}`", name.text),
                     suggest(name.text, names));
  }
  return *types[static_cast<std::size_t>(found - names.begin())];
}

Elements declared_roots(Index& index) {
  Elements roots;
  for (const char* tag : {"FUNCTIONAL-DESIGN-ARCHITECTURE", "FUNCTIONAL-ANALYSIS-ARCHITECTURE"}) {
    for (const Element* architecture : roots.empty() ? index.all(tag) : Elements{}) {
      const Element* type = index.follow(child_of(*architecture, "TYPE-TREF"));
      if (type != nullptr && std::ranges::find(roots, type) == roots.end()) {
        roots.push_back(type);
      }
    }
  }
  return roots;
}

/// The types that have parts and are no part of another. If there are none, some type contains
/// itself, so the first is given and unfolding it can report the cycle.
Elements outermost_types(Index& index) {
  Elements containers = function_types(index);
  std::erase_if(containers, [](const Element* type) { return items_of(*type, "PARTS").empty(); });
  Elements outermost = containers;
  for (const Element* type : containers) {
    for (const Element* part : items_of(*type, "PARTS")) {
      std::erase(outermost, index.follow(child_of(*part, "TYPE-TREF")));
    }
  }
  return outermost.empty() && !containers.empty() ? Elements{containers.front()} : outermost;
}

const Element& root_in(Index& index, const Element& top) {
  Elements roots = declared_roots(index);
  if (roots.empty()) {
    roots = outermost_types(index);
    if (roots.size() == 1) {
      index.warn(
          place_of(*roots.front()),
          "the file names no functional architecture, so this, its outermost type, is taken");
    }
  }
  if (function_types(index).empty()) {
    throw InputError(top.name.span, "the file has no function type, and so no architecture");
  }
  if (roots.size() != 1) {
    const std::vector<std::string> names = names_of(roots.empty() ? function_types(index) : roots);
    throw InputError(
        top.name.span,
        "the file does not say which type is the system: it may be " + first_few(names),
        fmt::format("write `root = \"{}\"` at the top of the side file", names.front()));
  }
  return *roots.front();
}

std::vector<Port> ports_of(const Element& type) {
  const Elements elements = flow_ports_of(type);
  std::vector<std::vector<std::string>> paths;
  std::ranges::transform(elements, std::back_inserter(paths),
                         [](const Element* port) { return std::vector{name_of(*port)}; });
  const std::vector<std::string> names = distinct_names(paths);
  std::vector<Port> ports(elements.size());
  for (std::size_t at = 0; at < ports.size(); ++at) {
    const std::string direction = direction_of(*elements[at]);
    ports[at] = {names[at], direction != "OUT", direction != "IN"};
  }
  return ports;
}

/// Types of one name in different packages are told apart, in the order of their first use.
std::map<const Element*, std::string> type_names_among(const std::vector<Instance>& instances) {
  std::map<const Element*, std::string> names;
  std::set<std::string> taken;
  for (const Instance& instance : instances) {
    if (instance.leaf && !names.contains(instance.type)) {
      std::string name = identifier_for(name_of(*instance.type));
      while (!taken.insert(name).second) {
        name += '_';
      }
      names[instance.type] = name;
    }
  }
  return names;
}

std::vector<Leaf> leaves_among(const std::vector<Instance>& instances) {
  const std::map<const Element*, std::string> type_names = type_names_among(instances);
  std::vector<Leaf> leaves;
  std::vector<std::vector<std::string>> paths;
  for (const Instance& instance : instances) {
    if (instance.leaf) {
      const bool is_root = instance.prototypes.empty();
      const std::string type = name_of(*instance.type);
      paths.push_back(is_root ? std::vector{type} : path_of(instance));
      leaves.push_back({{"", place_of(is_root ? *instance.type : *instance.prototypes.back())},
                        type_names.at(instance.type),
                        ports_of(*instance.type)});
    }
  }
  const std::vector<std::string> names = distinct_names(paths);
  for (std::size_t at = 0; at < leaves.size(); ++at) {
    leaves[at].name.text = names[at];
  }
  return leaves;
}

}  // namespace

Structure read_structure(const Source& source, const std::optional<Name>& root,
                         std::vector<Diagnostic>& warnings) {
  const Element top = xml::read(source);
  if (tag_of(top) != "EAXML") {
    throw InputError(top.name.span, "this is no EAST-ADL model: its root is not <EAXML>");
  }
  Index index(top, warnings);
  const Element& system = root ? type_named(index, *root) : root_in(index, top);
  const std::vector<Instance> instances = instances_in(index, system);
  Structure structure{identifier_for(name_of(system)), leaves_among(instances), {}};
  add_wiring(index, instances, structure);
  add_annotations(index, instances, structure);
  return structure;
}

}  // namespace sosie::eastadl
