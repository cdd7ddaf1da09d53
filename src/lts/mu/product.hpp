#pragma once

#include "lts/graph.hpp"
#include "lts/mu/equations.hpp"

namespace sosie::lts::mu {

/// The product of a system and the equations. Vertex 0 pairs the initial state with the root node,
/// and there is a vertex for each pair of a state and a node that it depends on. The edges of a
/// modality carry the labels of the system's steps.
struct Product {
  const Equations& equations;
  Graph graph = {};
  std::vector<Equations::Number> node_numbers = {};

  [[nodiscard]] const Equations::Node& node_of(State vertex) const {
    return equations.nodes[node_numbers[vertex]];
  }
  [[nodiscard]] const Equations::Block& block_of(State vertex) const {
    return equations.blocks[node_of(vertex).block];
  }
};

Product product_of(System& system, const Labels& labels, const Equations& equations,
                   const Budget& budget);

/// Decrements a positive count, and returns whether it has just reached 0.
inline bool count_down(std::uint32_t& count) {
  if (count == 0) {
    return false;
  }
  return --count == 0;
}

/// For each vertex, whether it holds. The work is linear in the product's size.
std::vector<bool> solved(const Product& product);

/// For each vertex, whether it lies on a cycle.
std::vector<bool> on_cycles(const Graph& graph);

}  // namespace sosie::lts::mu
