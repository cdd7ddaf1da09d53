// Queries on the tree of vertices. A parent has a lower number than its children, so a walk towards
// the root can stop early. The domain of an external transition is the least common compound
// ancestor of its source and targets, as in SCXML; a local transition may have a narrower one.

#include "formats/machines/machine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sosie::machines {
namespace {

/// A history without a default transition falls back on its state's initial transition, which
/// therefore must not lead to it.
void require_way_in(const Vertex& state, const Machine& machine) {
  for (const VertexId history : state.histories) {
    if (state.initial && std::ranges::count(state.initial->targets, history) > 0 &&
        !machine.vertices[history].initial) {
      throw InputError(machine.vertices[history].span,
                       "a state begins at this history, which therefore needs a transition");
    }
  }
}

}  // namespace

VertexId Machine::add(Vertex vertex) {
  const auto id = static_cast<VertexId>(vertices.size());
  if (vertex.parent != no_vertex) {
    Vertex& parent = vertices[vertex.parent];
    (vertex.is_history() ? parent.histories : parent.children).push_back(id);
  }
  vertices.push_back(std::move(vertex));
  return id;
}

bool Machine::is_within(VertexId inner, VertexId outer) const {
  VertexId at = vertices[inner].parent;
  while (at != no_vertex && at > outer) {
    at = vertices[at].parent;
  }
  return at == outer;
}

void Machine::require_apart(const std::vector<VertexId>& others, VertexId vertex,
                            const Span& place) const {
  for (const VertexId other : others) {
    VertexId common = vertices[other].parent;
    while (!is_within(vertex, common)) {
      common = vertices[common].parent;
    }
    if (vertices[common].kind != Vertex::Kind::parallel || is_within(other, vertex) ||
        is_within(vertex, other)) {
      throw InputError(place, fmt::format("`{}` and `{}` cannot be active together",
                                          vertices[other].name, vertices[vertex].name));
    }
  }
}

std::vector<std::string> Machine::path_of(VertexId vertex) const {
  std::vector<std::string> names;
  for (VertexId at = vertex; at != no_vertex; at = vertices[at].parent) {
    if (!vertices[at].name.empty()) {
      names.insert(names.begin(), vertices[at].name);
    }
  }
  return names;
}

std::string Machine::family_of(VertexId vertex) const {
  return fmt::format("states in {}", vertices[vertex].parent);
}

VertexId Machine::domain_of(const Transition& transition,
                            const std::vector<VertexId>& targets) const {
  const auto holds_all = [&](VertexId outer) {
    return vertices[outer].kind == Vertex::Kind::state &&
           std::ranges::all_of(targets, [&](VertexId target) { return is_within(target, outer); });
  };
  const VertexId origin = transition.source;
  if (transition.is_local && holds_all(origin)) {
    return origin;
  }
  if (transition.is_local && notation == Notation::uml) {
    const VertexId target = targets.front();
    const std::vector<VertexId>& regions = vertices[origin].children;
    if (target == origin && !regions.empty()) {
      return origin;
    }
    if (const auto region = std::ranges::find_if(regions, holds_all); region != regions.end()) {
      return *region;
    }
    if (is_within(origin, target)) {
      // The transition leaves the region of the target that holds its source, and enters that
      // region again.
      VertexId region = origin;
      while (vertices[region].parent != target) {
        region = vertices[region].parent;
      }
      return vertices[target].kind == Vertex::Kind::parallel ? region : target;
    }
  }
  VertexId outer = vertices[origin].parent;
  while (outer != root_vertex && !holds_all(outer)) {
    outer = vertices[outer].parent;
  }
  return outer;
}

void Machine::connect() {
  for (Vertex& vertex : vertices) {
    require_way_in(vertex, *this);
    for (Transition& transition : vertex.transitions) {
      transition.domain =
          transition.targets.empty() ? no_vertex : domain_of(transition, transition.targets);
    }
  }
}

}  // namespace sosie::machines
