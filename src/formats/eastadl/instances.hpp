#pragma once

#include "formats/eastadl/index.hpp"
#include "formats/eastadl/structure.hpp"

namespace sosie::eastadl {

/// One use of a function type in the system.
struct Instance {
  const Element* type = nullptr;
  /// The path of prototypes from the root to it; empty for the root itself.
  std::vector<const Element*> prototypes = {};
  /// For each of the type's parts, its position among all instances.
  std::map<const Element*, std::size_t> parts = {};
  /// Its position among the leaves, if it has no parts.
  std::optional<std::size_t> leaf = {};
};

/// All instances under a type, each before its parts. Throws `InputError` if a type contains
/// itself.
std::vector<Instance> instances_in(Index& index, const Element& root);

/// The ports of a type that carry data, in the order of a leaf's `ports`.
std::vector<const Element*> flow_ports_of(const Element& type);
/// `IN`, `OUT` or `INOUT`. Throws `InputError` if it has none of these.
std::string direction_of(const Element& port);

/// The name with `_` for each character that an identifier cannot have.
std::string identifier_for(std::string_view name);

/// For each path of names, the shortest end of it that tells it from the others.
std::vector<std::string> distinct_names(const std::vector<std::vector<std::string>>& paths);

Unread unread_element(const Element& element, std::string reason);

std::vector<std::string> path_of(const Instance& instance);

/// Gives the ports of the leaves their targets, and finds the inlets.
void add_wiring(Index& index, const std::vector<Instance>& instances, Structure& structure);

/// Gives the leaves their triggers, times and power.
void add_annotations(Index& index, const std::vector<Instance>& instances, Structure& structure);

}  // namespace sosie::eastadl
