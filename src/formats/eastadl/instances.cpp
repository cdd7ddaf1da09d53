// Unfolds the hierarchy of function types into a tree of instances, depth first. A type that is
// used twice gives two instances, and a type without parts gives a leaf. A leaf is named by the
// shortest end of its path that is unique.

#include "formats/eastadl/instances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::eastadl {
namespace {

class Unfolder {
 public:
  explicit Unfolder(Index& index) : index_(index) {}

  void add(const Element& type, const std::vector<const Element*>& prototypes) {
    const DepthGuard guard(depth_, limits::nesting, place_of(type));
    const std::size_t self = instances.size();
    instances.push_back({&type, prototypes});
    if (std::ssize(instances) > limits::constituents) {
      throw InputError(place_of(type),
                       fmt::format("the system has more functions than the limit of {}",
                                   with_commas(limits::constituents)));
    }
    const std::vector<const Element*> parts = items_of(type, "PARTS");
    if (parts.empty()) {
      instances[self].leaf = leaves_++;
    }
    open_.push_back(&type);
    for (const Element* part : parts) {
      std::vector<const Element*> longer = prototypes;
      longer.push_back(part);
      instances[self].parts[part] = instances.size();
      add(type_of(*part), longer);
    }
    open_.pop_back();
  }

  std::vector<Instance> instances;

 private:
  const Element& type_of(const Element& part) {
    const Element* type = index_.follow(child_of(part, "TYPE-TREF"));
    if (type == nullptr) {
      const std::string path = text_in(part, "TYPE-TREF");
      throw InputError(place_of(part),
                       path.empty() ? fmt::format("the part `{}` has no type", name_of(part))
                                    : fmt::format("the type of `{}` is `{}`, which the file lacks",
                                                  name_of(part), path));
    }
    if (const auto first = std::ranges::find(open_, type); first != open_.end()) {
      std::vector<std::string> cycle;
      std::transform(first, open_.end(), std::back_inserter(cycle),
                     [](const Element* one) { return name_of(*one); });
      throw InputError(place_of(part), fmt::format("`{0}` contains itself: {1} > {0}",
                                                   name_of(*type), join(cycle, " > ")));
    }
    return *type;
  }

  Index& index_;
  std::vector<const Element*> open_;
  std::size_t leaves_ = 0;
  int depth_ = 0;
};

std::string end_of(const std::vector<std::string>& path, std::size_t count) {
  const auto kept = static_cast<std::ptrdiff_t>(std::min(count, path.size()));
  return identifier_for(join({path.end() - kept, path.end()}, "_"));
}

}  // namespace

std::vector<Instance> instances_in(Index& index, const Element& root) {
  Unfolder unfolder(index);
  unfolder.add(root, {});
  return std::move(unfolder.instances);
}

std::vector<const Element*> flow_ports_of(const Element& type) {
  std::vector<const Element*> ports = items_of(type, "PORTS");
  std::erase_if(ports, [](const Element* port) { return tag_of(*port) != "FUNCTION-FLOW-PORT"; });
  return ports;
}

std::string direction_of(const Element& port) {
  const std::string written = lower_case(text_in(port, "DIRECTION"));
  if (written != "in" && written != "out" && written != "inout") {
    throw InputError(
        place_of(port),
        written.empty()
            ? "this port has no DIRECTION, so it is unknown which way its data flows"
            : fmt::format("this port has the unknown DIRECTION `{}`", text_in(port, "DIRECTION")),
        "it must be IN, OUT or INOUT");
  }
  if (written == "in" || written == "out") {
    return written == "in" ? "IN" : "OUT";
  }
  return "INOUT";
}

std::string identifier_for(std::string_view name) {
  std::string made =
      name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? "_" : "";
  for (const char letter : name) {
    if (!continues_character(letter)) {
      made += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
    }
  }
  return made;
}

std::vector<std::string> distinct_names(const std::vector<std::vector<std::string>>& paths) {
  std::vector<std::size_t> lengths(paths.size(), 1);
  std::vector<std::string> names(paths.size());
  for (bool has_grown = true; has_grown;) {
    std::map<std::string, int> uses;
    for (std::size_t at = 0; at < paths.size(); ++at) {
      ++uses[names[at] = end_of(paths[at], lengths[at])];
    }
    has_grown = false;
    for (std::size_t at = 0; at < paths.size(); ++at) {
      if (uses[names[at]] > 1 && lengths[at] < paths[at].size()) {
        ++lengths[at];
        has_grown = true;
      }
    }
  }
  // What is still alike differs only in characters that an identifier cannot have, or not at all.
  std::set<std::string> taken;
  for (std::string& name : names) {
    while (!taken.insert(name).second) {
      name += '_';
    }
  }
  return names;
}

Unread unread_element(const Element& element, std::string reason) {
  const std::string name = name_of(element);
  return {{name.empty() ? std::string(tag_of(element)) : name, place_of(element)},
          std::move(reason)};
}

std::vector<std::string> path_of(const Instance& instance) {
  std::vector<std::string> path;
  std::ranges::transform(instance.prototypes, std::back_inserter(path),
                         [](const Element* prototype) { return name_of(*prototype); });
  return path;
}

}  // namespace sosie::eastadl
