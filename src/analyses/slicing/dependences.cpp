#include "analyses/slicing/dependences.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace sosie::slicing {

Dependences::Dependences(const Outline& outline) : outline_(outline), nodes_(2), edges_(1) {
  const std::vector<Part>& parts = outline.parts();
  for (PartId part = 0; part < parts.size(); ++part) {
    nodes_.push_back({.part = part});
    need(of_part(part), of_part(parts[part].parent), Reason::encloses);
  }
  for (const auto& [part, needed, is_by_name] : outline.needs) {
    need(of_part(part), of_part(needed), is_by_name ? Reason::names : Reason::compiles);
  }
  for (const auto& [part, causes, least] : outline.consequences) {
    const Node gate = add_gate(least, of_part(part));
    for (const PartId cause : causes) {
      need(of_part(cause), gate);
    }
  }
  for (const auto& [part, others, needs_parent] : outline.fallbacks) {
    const PartId parent = needs_parent ? parts[part].parent : no_part;
    fallbacks.push_back({of_part(part), parent == no_part ? criterion : of_part(parent),
                         std::vector<Node>(others.size())});
    std::ranges::transform(others, fallbacks.back().others.begin(), of_part);
  }
  for (const PartId part : outline.always) {
    need(criterion, of_part(part), parts[part].name.empty() ? Reason::frames : Reason::names);
  }
}

void Dependences::require_room(std::size_t count) const {
  if (count > limits::dependences - nodes_.size() - edges_.size()) {
    throw TooLarge{};
  }
}

Node Dependences::add() {
  require_room(1);
  nodes_.emplace_back();
  return static_cast<Node>(nodes_.size() - 1);
}

Node Dependences::add_gate(std::size_t threshold, Node opens) {
  const Node gate = add();
  nodes_[gate].threshold = static_cast<std::uint32_t>(threshold);
  need(gate, opens, Reason::shared);
  return gate;
}

void Dependences::need_jointly(Node first, Node second, Node needed) {
  const Node gate = add_gate(2, needed);
  need(first, gate);
  need(second, gate);
}

Node Dependences::add_statement(PartId part, Node context) {
  const Node statement = add();
  if (part != no_part) {
    nodes_[statement].part = part;
    need(statement, of_part(part), Reason::text);
    need_jointly(of_part(part), context, statement);
  }
  return statement;
}

void Dependences::need(Node from, Node to, Reason reason, std::uint32_t topic) {
  if (to == nothing || to == from) {
    return;
  }
  require_room(1);
  edges_.push_back({to, nodes_[from].first_edge, topic, reason});
  nodes_[from].first_edge = static_cast<std::uint32_t>(edges_.size() - 1);
}

Node Dependences::join(Node left, Node right) {
  if (left == nothing || right == nothing || left == right) {
    return left == nothing ? right : left;
  }
  const Node both = add();
  need(both, left);
  need(both, right);
  return both;
}

}  // namespace sosie::slicing
