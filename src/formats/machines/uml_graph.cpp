// Reads the vertices of a UML state machine. Each submachine is copied into its state, a state with
// several regions becomes a parallel state, and forks, joins and connection points become
// junctions. All vertices are created before the transitions are linked, since a transition may
// refer to a vertex anywhere in its machine.

#include "formats/machines/uml_graph.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using xml::Element;

/// The limit counts every copy of a submachine.
constexpr std::size_t most_vertices = 1'000'000;

std::vector<const Element*> filled_regions(const Element& owner) {
  std::vector<const Element*> regions = children_named(owner, "region");
  std::erase_if(regions,
                [](const Element* region) { return children_named(*region, "subvertex").empty(); });
  return regions;
}

}  // namespace

UmlGraph::UmlGraph(const Element& top, Xmi& xmi, UmlContent& content, Machine& machine)
    : xmi_(xmi), content_(content), machine_(machine) {
  machine_.add({Vertex::Kind::state, "", top.name.span});
  const std::size_t regions = filled_regions(top).size();
  if (regions == 0) {
    throw InputError(top.name.span, "this machine has no state");
  }
  if (regions > 1) {
    top_state_ = machine_.add({Vertex::Kind::parallel, "", top.name.span, root_vertex});
    machine_.vertices[root_vertex].initial = {top.name.span, root_vertex, {top_state_}};
  }
  add_machine(top, top_state_);
  link_edges();
  for (UmlNode* node : order_) {
    place_point(*node);
  }
}

void UmlGraph::add_machine(const Element& state_machine, VertexId host) {
  if (std::ranges::count(open_machines_, &state_machine) > 0) {
    throw InputError(state_machine.name.span, "this machine is a submachine of itself");
  }
  open_machines_.push_back(&state_machine);
  content_.declare_attributes(state_machine);
  add_inside(state_machine, host, host);
  open_machines_.pop_back();
}

UmlNode& UmlGraph::add_node(const Element& element, std::string kind, VertexId host,
                            VertexId copy) {
  UmlNode& node = nodes_[{copy, &element}] = {&element, std::move(kind), host};
  order_.push_back(&node);
  return node;
}

void UmlGraph::add_inside(const Element& owner, VertexId host, VertexId copy) {
  const DepthGuard guard(depth_, limits::nesting, owner.name.span);
  for (const char* feature : {"extendedStateMachine", "redefinedState", "generalization"}) {
    if (owner.attribute(feature) != nullptr || !children_named(owner, feature).empty()) {
      throw InputError(owner.name.span,
                       fmt::format("inheritance, by `{}`, is not supported", feature));
    }
  }
  for (const Element* point : children_named(owner, "connectionPoint")) {
    const std::string kind = value_of(*point, "kind");
    if (kind != "entryPoint" && kind != "exitPoint") {
      throw InputError(point->name.span, "a connection point is an entryPoint or an exitPoint");
    }
    add_node(*point, kind, host, copy);
  }
  for (const Element* region : filled_regions(owner)) {
    const VertexId frame = machine_.vertices[host].kind == Vertex::Kind::parallel
                               ? machine_.add({Vertex::Kind::state, "", region->name.span, host})
                               : host;
    for (const Element* vertex : children_named(*region, "subvertex")) {
      add_vertex(*vertex, frame, copy);
    }
  }
  // Any region may own any transition.
  for (const Element* region : children_named(owner, "region")) {
    for (const Element* transition : children_named(*region, "transition")) {
      edges_.push_back({transition, copy});
    }
  }
}

void UmlGraph::add_vertex(const Element& element, VertexId parent, VertexId copy) {
  if (machine_.vertices.size() > most_vertices) {
    throw InputError(element.name.span,
                     fmt::format("a machine may have {} states", with_commas(most_vertices)));
  }
  const std::string_view type = type_of(element);
  if (type == "State" || type == "FinalState") {
    add_state(element, parent, copy);
    return;
  }
  static const std::map<std::string, Vertex::Kind> kinds = {
      {"choice", Vertex::Kind::choice},           {"junction", Vertex::Kind::junction},
      {"fork", Vertex::Kind::junction},           {"join", Vertex::Kind::junction},
      {"terminate", Vertex::Kind::terminate},     {"shallowHistory", Vertex::Kind::shallow_history},
      {"deepHistory", Vertex::Kind::deep_history}};
  const std::string kind =
      element.attribute("kind") != nullptr ? value_of(element, "kind") : "initial";
  const auto known = kinds.find(kind);
  if (type != "Pseudostate" || (known == kinds.end() && kind != "initial")) {
    throw InputError(element.name.span,
                     fmt::format("a region cannot hold a vertex of the kind `{}`",
                                 type == "Pseudostate" ? kind : std::string(type)));
  }
  UmlNode& node = add_node(element, kind, parent, copy);
  if (known != kinds.end()) {
    node.vertex = machine_.add({known->second, name_of(element).text, element.name.span, parent});
  }
}

void UmlGraph::add_state(const Element& element, VertexId parent, VertexId copy) {
  const Element* submachine = xmi_.linked(element, "submachine");
  if (submachine != nullptr && !filled_regions(element).empty()) {
    throw InputError(element.name.span, "this state has both a submachine and regions of its own");
  }
  const bool is_parallel = filled_regions(submachine != nullptr ? *submachine : element).size() > 1;
  const Vertex::Kind kind = is_parallel ? Vertex::Kind::parallel : Vertex::Kind::state;
  std::string name = name_of(element).text;
  name = name.empty() ? "(unnamed)" : name;
  const VertexId id = machine_.add({type_of(element) == "FinalState" ? Vertex::Kind::final : kind,
                                    name, element.name.span, parent});
  add_node(element, "state", parent, copy).vertex = id;
  machine_.sites.families[machine_.family_of(id)].push_back({name, value_of(element, "xmi:id")});
  if (submachine != nullptr) {
    add_machine(*submachine, id);
  }
  add_inside(element, id, copy);
  for (const Element* reference : children_named(element, "connection")) {
    references_[{copy, reference}] = id;
  }
}

UmlNode& UmlGraph::end_of(const UmlEdge& edge, std::string_view feature) {
  Key key{edge.copy, &xmi_.required(*edge.element, feature)};
  if (const auto reference = references_.find(key); reference != references_.end()) {
    key = {reference->second, &xmi_.required(*key.second, feature == "target" ? "entry" : "exit")};
  }
  const auto found = nodes_.find(key);
  if (found == nodes_.end()) {
    throw InputError(edge.element->name.span,
                     fmt::format("the {} of this transition, `{}`, is no vertex of its machine",
                                 feature, name_of(*key.second).text));
  }
  return found->second;
}

void UmlGraph::link_edges() {
  for (std::size_t at = 0; at < edges_.size(); ++at) {
    UmlEdge& edge = edges_[at];
    edge.source = &end_of(edge, "source");
    edge.target = &end_of(edge, "target");
    edge.source->outgoing.push_back(at);
    edge.target->incoming.push_back(at);
    if (edge.target->kind == "initial") {
      throw InputError(edge.element->name.span, "no transition can lead to an initial pseudostate");
    }
    if (edge.source->kind != "state" && !xmi_.all_linked(*edge.element, "trigger").empty()) {
      throw InputError(edge.element->name.span, "a transition from a pseudostate has no trigger");
    }
  }
}

VertexId UmlGraph::region_with(const UmlNode& other, const UmlNode& point) const {
  VertexId inner = other.place();
  if (!machine_.is_within(inner, point.host)) {
    return no_vertex;
  }
  while (machine_.vertices[inner].parent != point.host) {
    inner = machine_.vertices[inner].parent;
  }
  return machine_.vertices[point.host].kind == Vertex::Kind::parallel ? inner : point.host;
}

/// Returns the regions of the connection point's state in which its transitions have their other
/// ends.
std::set<VertexId> UmlGraph::regions_of(const UmlNode& point) const {
  const bool is_entry = point.kind == "entryPoint";
  std::set<VertexId> regions;
  for (const std::size_t at : is_entry ? point.outgoing : point.incoming) {
    regions.insert(region_with(*(is_entry ? edges_[at].target : edges_[at].source), point));
  }
  regions.erase(no_vertex);
  return regions;
}

/// Makes a connection point a junction within its region, so that the state's own entry and exit
/// run at the right moment. A point that serves several regions becomes a fork or a join beside
/// the state.
void UmlGraph::place_point(UmlNode& point) {
  const bool is_entry = point.kind == "entryPoint";
  if (!is_entry && point.kind != "exitPoint") {
    return;
  }
  if (is_entry && point.outgoing.empty()) {
    point.vertex = point.host;
    return;
  }
  const std::set<VertexId> regions = regions_of(point);
  const VertexId outside = machine_.vertices[point.host].parent;
  const bool is_of_top = machine_.path_of(point.host).empty();
  if (regions.size() > 1) {
    point.kind = is_entry ? "fork" : "join";
    point.is_on_border = true;
  }
  const VertexId beside = is_of_top ? root_vertex : outside;
  point.vertex =
      machine_.add({is_of_top && !is_entry ? Vertex::Kind::terminate : Vertex::Kind::junction,
                    name_of(*point.element).text, point.element->name.span,
                    regions.size() == 1 ? *regions.begin() : beside});
}

}  // namespace sosie::machines
