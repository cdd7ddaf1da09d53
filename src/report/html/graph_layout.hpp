#pragma once

#include <map>

#include "model/graph.hpp"
#include "report/html/svg.hpp"

namespace sosie::report::html {

struct NodePlace {
  Point centre;
  Point label;
  Anchor anchor = Anchor::start;
};

struct GraphLayout {
  double width = 0;
  double height = 0;
  double radius = 0;  ///< of a node
  std::map<EntityId, NodePlace> places = {};
};

/// Places these constituents: a column for each kind, or a ring if links join those of one kind.
GraphLayout lay_out(const Graph& graph, const std::vector<EntityId>& nodes);

}  // namespace sosie::report::html
