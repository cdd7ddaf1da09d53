// Builds the product of a transition system and a formula's equations, which is a Boolean equation
// system, and solves it in linear time in the manner of Cleaveland and Steffen (1993).
//
// Blocks are solved in the order of their dependences. In a least fixed point all vertices start as
// false, and in a greatest one as true. Each counts how many more of its successors must take the
// opposite value before it does too. The equations are monotone, so a vertex flips at most once,
// and what remains at the end is the fixed point.

#include "lts/mu/product.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <queue>
#include <utility>

#include "lts/components.hpp"

namespace sosie::lts::mu {
namespace {

using Number = Equations::Number;

/// Maps states to the vertices of one node. It allocates in pages, since a node may be paired with
/// all states or with very few.
class VertexIndex {
 public:
  State& operator[](State state) {
    const std::size_t number = state / page_size;
    if (number >= pages_.size()) {
      pages_.resize(number + 1);
    }
    if (!pages_[number]) {
      pages_[number] = std::make_unique<Page>();
      pages_[number]->fill(no_state);
    }
    return pages_[number]->at(state % page_size);
  }

 private:
  static constexpr std::size_t page_size = 512;
  using Page = std::array<State, page_size>;

  std::vector<std::unique_ptr<Page>> pages_;
};

class ProductBuilder {
 public:
  ProductBuilder(System& system, const Labels& labels, const Equations& equations)
      : system_(system),
        labels_(labels),
        made_{equations},
        vertices_(equations.nodes.size()),
        matching_(equations.nodes.size()) {}

  Product run(const Budget& budget) {
    vertex_for(system_.initial(), made_.equations.root);
    for (; !open_.empty(); open_.pop()) {
      budget.poll();
      add_edges(open_.front(), made_.node_numbers[made_.graph.size()]);
      made_.graph.close_state();
    }
    return std::move(made_);
  }

 private:
  State vertex_for(State state, Number number) {
    // A constant has the same value in all states, so one vertex serves them all.
    State& vertex = vertices_[number][made_.equations.nodes[number].operands.empty() ? 0 : state];
    if (vertex == no_state) {
      vertex = static_cast<State>(made_.node_numbers.size());
      made_.node_numbers.push_back(number);
      open_.push(state);
    }
    return vertex;
  }

  bool is_match(Number number, const Formula& action, Label label) {
    std::vector<std::optional<bool>>& known = matching_[number];
    if (label >= known.size()) {
      known.resize(label + std::size_t{1});
    }
    std::optional<bool>& answer = known[label];
    if (!answer) {
      answer = matches(action, labels_[label]);
    }
    return *answer;
  }

  void add_edges(State state, Number number) {
    const Equations::Node& node = made_.equations.nodes[number];
    if (node.action == nullptr) {
      for (const Number operand : node.operands) {
        made_.graph.add(internal, vertex_for(state, operand));
      }
      return;
    }
    for (const auto& [label, target] : system_.successors(state)) {
      if (is_match(number, *node.action, label)) {
        made_.graph.add(label, vertex_for(target, node.operands[0]));
      }
    }
  }

  System& system_;
  const Labels& labels_;
  Product made_;
  std::queue<State> open_;  ///< the states of the vertices that have no edges yet
  std::vector<VertexIndex> vertices_;
  std::vector<std::vector<std::optional<bool>>> matching_;
};

class BlockSolver {
 public:
  explicit BlockSolver(const Product& product)
      : product_(product),
        before_(product.graph),
        values_(product.graph.size()),
        lacking_(product.graph.size()) {}

  std::vector<bool> run() {
    const std::vector<Equations::Block>& blocks = product_.equations.blocks;
    std::vector<std::vector<State>> members(blocks.size());
    for (State vertex = 0; vertex < product_.graph.size(); ++vertex) {
      members[product_.node_of(vertex).block].push_back(vertex);
    }
    if (std::ranges::any_of(blocks, &Equations::Block::is_loop)) {
      is_on_cycle_ = on_cycles(product_.graph);
    }
    for (Number block = 0; block < blocks.size(); ++block) {
      solve_block(block, std::exchange(members[block], {}));
    }
    return std::move(values_);
  }

 private:
  /// Returns how many more of the vertex's successors must take the value `flipped` before it does.
  [[nodiscard]] std::uint32_t initial_count(State vertex, bool flipped) const {
    const Equations::Node& node = product_.node_of(vertex);
    if (node.begins_round && is_on_cycle_[vertex]) {
      return 0;
    }
    const Transitions edges = product_.graph.from(vertex);
    const auto have_it =
        static_cast<std::size_t>(std::ranges::count_if(edges, [&](const Transition& edge) {
          return product_.node_of(edge.target).block != node.block &&
                 values_[edge.target] == flipped;
        }));
    const std::size_t needed = node.needs_all == flipped ? edges.size() : 1;
    return static_cast<std::uint32_t>(needed - std::min(needed, have_it));
  }

  void solve_block(Number block, const std::vector<State>& members) {
    const auto [is_greatest, is_loop] = product_.equations.blocks[block];
    // A loop holds where one of its cycles can be reached.
    const bool flipped = is_loop ? is_greatest : !is_greatest;
    std::vector<State> flipping;
    for (const State vertex : members) {
      values_[vertex] = !flipped;
      lacking_[vertex] = initial_count(vertex, flipped);
      if (lacking_[vertex] == 0) {
        flipping.push_back(vertex);
      }
    }
    while (!flipping.empty()) {
      const State vertex = flipping.back();
      flipping.pop_back();
      values_[vertex] = flipped;
      // Only this block's counts can change: lower blocks have no edges into it, and the counts of
      // higher blocks are still 0.
      for (const State source : before_[vertex]) {
        if (count_down(lacking_[source])) {
          flipping.push_back(source);
        }
      }
    }
  }

  const Product& product_;
  Predecessors before_;
  std::vector<bool> values_;
  std::vector<std::uint32_t> lacking_;
  std::vector<bool> is_on_cycle_;
};

}  // namespace

Product product_of(System& system, const Labels& labels, const Equations& equations,
                   const Budget& budget) {
  return ProductBuilder(system, labels, equations).run(budget);
}

std::vector<bool> solved(const Product& product) {
  return BlockSolver(product).run();
}

std::vector<bool> on_cycles(const Graph& graph) {
  const std::vector<State> component_of = components_of(graph, Along::all_steps).class_of;
  std::vector<bool> is_on_cycle(graph.size());
  for (State vertex = 0; vertex < graph.size(); ++vertex) {
    is_on_cycle[vertex] = std::ranges::any_of(graph.from(vertex), [&](const Transition& edge) {
      return component_of[edge.target] == component_of[vertex];
    });
  }
  return is_on_cycle;
}

}  // namespace sosie::lts::mu
