#pragma once

#include <cstdint>
#include <exception>
#include <vector>

#include "formats/common/outline.hpp"

namespace sosie::slicing {

using Node = std::uint32_t;

/// Why one node needs another. Each comment is about the node that is needed.
enum class Reason : std::uint8_t {
  relay,         ///< it only passes a need on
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
  races,         ///< it is an edge of the process, and so has a say in its moves
  holds_back,    ///< it is a process whose priority or invariant may rule out a move of the other
  earns,         ///< it gives a reward
  asked,         ///< it is the criterion
  // The two functions below rest on the order from here on.
  blocks,    ///< without it, an action could be taken that it holds back
  rewarded,  ///< it is the action of a reward
  text,      ///< it is the text of a statement
  deadlock,  ///< it may end a deadlock
  encloses,
  names,     ///< it declares a name that is used
  frames,    ///< it sets the scene for all, as `ticks` does
  compiles,  ///< the file would be no model without it
  shared,    ///< its text is kept, and so it runs
  steps,     ///< it takes a share of the steps; unlike the others, a sample may rule it out
};

/// Whether a slice needs the node even if no sampled run has reached it.
constexpr bool outweighs_sample(Reason reason) {
  return reason >= Reason::blocks && reason != Reason::steps;
}

/// Such edges are followed last, so that a chain of reasons prefers the others.
constexpr bool says_little(Reason reason) {
  return reason >= Reason::deadlock;
}

/// Thrown when a graph passes `limits::dependences`.
struct TooLarge : std::exception {};

/// What needs what. A node is a part of the file, a statement as it runs on one path of calls, or a
/// value on its way between statements. A slice is what the criterion's node reaches.
///
/// A statement that is kept for one caller runs for every kept caller, where it must not meet
/// wrong values either. So each has a gate, which opens when both its text and its context are
/// kept.
class Dependences {
 public:
  struct Edge {
    Node to = 0;
    std::uint32_t next = 0;  ///< of the same node; 0 ends the list
    std::uint32_t topic = 0;
    Reason reason = Reason::relay;
  };

  struct Facts {
    std::uint32_t first_edge = 0;
    /// So many of the edges that lead to it must be followed before it is needed.
    std::uint32_t threshold = 1;
    PartId part = no_part;  ///< of a part or a statement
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

  /// It has the needs of the text, and must not outlive the outline.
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
  /// The statement of this part, which runs if `context` does.
  Node add_statement(PartId part, Node context);
  void need(Node from, Node to, Reason reason = Reason::relay, std::uint32_t topic = 0);
  /// A node that needs `opens` once so many others need it.
  Node add_gate(std::size_t threshold, Node opens);
  /// `needed` is needed if both of the others are.
  void need_jointly(Node first, Node second, Node needed);
  /// A node that needs both. It may be one of them.
  Node join(Node left, Node right);
  /// Throws `TooLarge` unless there is room for so many more nodes or edges.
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
