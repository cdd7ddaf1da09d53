#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/machines/uml_content.hpp"

namespace sosie::machines {

/// A vertex of the file, in one copy of its machine.
struct UmlNode {
  const xml::Element* element = nullptr;
  /// `state`, or the kind of a pseudostate.
  std::string kind;
  /// The state or region that holds it or, for a connection point, on whose border it lies.
  VertexId host = no_vertex;
  VertexId vertex = no_vertex;
  std::vector<std::size_t> incoming = {};
  std::vector<std::size_t> outgoing = {};
  /// Whether it is a fork or a join that the file writes as an entry or exit point.
  bool is_on_border = false;

  [[nodiscard]] VertexId place() const { return vertex != no_vertex ? vertex : host; }
};

struct UmlEdge {
  const xml::Element* element = nullptr;
  /// The state whose submachine it belongs to, or the root.
  VertexId copy = root_vertex;
  UmlNode* source = nullptr;
  UmlNode* target = nullptr;
};

/// The vertices of a UML state machine, and the ends of its transitions.
class UmlGraph {
 public:
  /// Adds the vertices to `machine`, without their behaviours and transitions. Throws `InputError`.
  UmlGraph(const xml::Element& top, Xmi& xmi, UmlContent& content, Machine& machine);
  UmlGraph(const UmlGraph&) = delete;
  UmlGraph& operator=(const UmlGraph&) = delete;
  ~UmlGraph() = default;

  /// The root, or the parallel state in it if the machine has several regions.
  [[nodiscard]] VertexId top_state() const { return top_state_; }
  [[nodiscard]] const std::vector<UmlNode*>& nodes() const { return order_; }
  [[nodiscard]] const std::vector<UmlEdge>& edges() const { return edges_; }
  /// Returns the region of the connection point's state that holds `other`, or `no_vertex`.
  [[nodiscard]] VertexId region_with(const UmlNode& other, const UmlNode& point) const;

 private:
  using Key = std::pair<VertexId, const xml::Element*>;

  void add_machine(const xml::Element& state_machine, VertexId host);
  UmlNode& add_node(const xml::Element& element, std::string kind, VertexId host, VertexId copy);
  void add_inside(const xml::Element& owner, VertexId host, VertexId copy);
  void add_vertex(const xml::Element& element, VertexId parent, VertexId copy);
  void add_state(const xml::Element& element, VertexId parent, VertexId copy);
  UmlNode& end_of(const UmlEdge& edge, std::string_view feature);
  void link_edges();
  [[nodiscard]] std::set<VertexId> regions_of(const UmlNode& point) const;
  void place_point(UmlNode& point);

  Xmi& xmi_;
  UmlContent& content_;
  Machine& machine_;
  VertexId top_state_ = root_vertex;
  /// Both maps are keyed by the copy of a machine and an element of the file.
  std::map<Key, UmlNode> nodes_;
  std::map<Key, VertexId> references_;
  std::vector<UmlNode*> order_;
  std::vector<UmlEdge> edges_;
  std::vector<const xml::Element*> open_machines_;
  int depth_ = 0;
};

}  // namespace sosie::machines
