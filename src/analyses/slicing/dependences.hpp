#pragma once

#include <cstdint>
#include <exception>
#include <vector>

#include "formats/common/outline.hpp"

namespace sosie::slicing {

using Node = std::uint32_t;

/// Why one node needs another. Each comment is about the node that is needed.
enum class Reason : std::uint8_t {
  relay,         ///< it is an intermediate node, which only passes a dependence on
  value,         ///< it may give a value that is read; the topic is where that is stored
  assigns,       ///< it assigns a variable of a chain, which is the topic
  traced,        ///< it gave a value that was read in a sampled run
  control,       ///< it decides whether, or how often, the other runs
  call,          ///< it calls the function of the other
  jump,          ///< it may skip the other, or end its loop
  message,       ///< it sends what is received; the topic is the message type
  mailbox,       ///< it takes messages from the same mailbox
  presence,      ///< it takes a constituent out or in
  link,          ///< it is a link, or changes one
  synchronises,  ///< it shares an action
  races,         ///< it is an edge of the process, and so competes with its other edges
  holds_back,    ///< it is a process whose priority or invariant may rule out a move of the other
  earns,         ///< it gives a reward
  asked,         ///< it is the criterion
  // The two functions below depend on the order of the values from here on.
  blocks,    ///< without it, an action could be taken that it holds back
  rewarded,  ///< it is the action of a reward
  text,      ///< it is the text of a statement
  deadlock,  ///< it may end a deadlock
  encloses,
  names,     ///< it declares a name that is used
  frames,    ///< it is a setting of the whole model, such as `ticks`
  compiles,  ///< the file would not be a valid model without it
  shared,    ///< its text is kept, and so it runs
  steps,     ///< it takes a share of the steps; unlike the others, a sample may rule it out
};

/// Whether a slice needs the node even if no sampled run has reached it.
constexpr bool outweighs_sample(Reason reason) {
  return reason >= Reason::blocks && reason != Reason::steps;
}

/// Whether the reason explains little. Such edges are followed last, so that explanations prefer
/// the others.
constexpr bool says_little(Reason reason) {
  return reason >= Reason::deadlock;
}

/// Thrown when a graph passes `limits::dependences`.
struct TooLarge : std::exception {};

/// A dependence graph, with an edge from each node to those that it needs. A node is a part of the
/// file, a statement in one calling context, or a value that flows between statements. A slice is
/// the set of nodes that can be reached from the criterion's node.
///
/// A statement that is kept for one caller also runs for every other kept caller, and must get the
/// right values there too. So each statement node has a gate, which makes it needed when both its
/// text and its context are.
class Dependences {
 public:
  struct Edge {
    Node to = 0;
    std::uint32_t next = 0;  ///< the node's next edge; 0 ends the list
    std::uint32_t topic = 0;
    Reason reason = Reason::relay;
  };

  struct Facts {
    std::uint32_t first_edge = 0;
    /// The node is needed once this many of the edges that lead to it have been followed.
    std::uint32_t threshold = 1;
    PartId part = no_part;  ///< set if the node is a part or a statement
  };

  /// `node` is needed if `condition` is, and none of the others is.
  struct FallbackNode {
    Node node = 0;
    Node condition = 0;
    std::vector<Node> others;
  };

  /// Stands for a value that depends on nothing.
  static constexpr Node nothing = 0;
  static constexpr Node criterion = 1;

  /// Starts with the dependences among the parts of the text. The outline must outlive the graph.
  explicit Dependences(const Outline& outline);

  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] const Facts& facts(Node node) const { return nodes_[node]; }
  [[nodiscard]] const Edge& edge(std::uint32_t index) const { return edges_[index]; }
  [[nodiscard]] static Node of_part(PartId part) { return part == no_part ? nothing : part + 2; }
  [[nodiscard]] Node of_text(const Span& span) const { return of_part(outline_.part_at(span)); }
  [[nodiscard]] bool is_statement(Node node) const {
    return nodes_[node].part != no_part && node != of_part(nodes_[node].part);
  }

  Node add();
  /// Adds a node for the statement at `part`, which runs if `context` does.
  Node add_statement(PartId part, Node context);
  void need(Node from, Node to, Reason reason = Reason::relay, std::uint32_t topic = 0);
  /// Adds a gate: a node that needs `opens` once `threshold` other nodes need the gate.
  Node add_gate(std::size_t threshold, Node opens);
  /// Makes `needed` needed whenever both `first` and `second` are.
  void need_jointly(Node first, Node second, Node needed);
  /// Returns a node that needs both. If they are the same or one is `nothing`, no node is added.
  Node join(Node left, Node right);
  /// Throws `TooLarge` unless there is room for `count` more nodes or edges.
  void require_room(std::size_t count) const;

  template <typename Visitor>
  void for_each_edge(Node from, const Visitor& visit) const {
    for (std::uint32_t at = nodes_[from].first_edge; at != 0; at = edges_[at].next) {
      visit(at);
    }
  }

  std::vector<FallbackNode> fallbacks;

 private:
  const Outline& outline_;
  std::vector<Facts> nodes_;
  std::vector<Edge> edges_;
};

}  // namespace sosie::slicing
