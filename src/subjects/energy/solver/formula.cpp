// Hash-consing with interval arithmetic. Each node carries an interval that holds all its values,
// computed from those of its operands. A node whose interval is one number becomes a constant, and
// an operation that cannot change an operand becomes that operand. Both steps keep the value under
// all inputs. Any other node is looked up before it is added, so equal expressions are the same
// node.

#include "subjects/energy/solver/formula.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/limits.hpp"

namespace sosie::energy::solver {
namespace {

using Node = Formula::Node;

struct Bounds {
  Wide low = 0;
  Wide high = 0;
};

Bounds spanning(std::initializer_list<Wide> values) {
  return {std::min(values), std::max(values)};
}

Wide magnitude_of(const Node& node) {
  return std::max(-node.low, node.high);
}

Bounds of_condition(bool must_hold, bool cannot_hold) {
  return {must_hold ? 1 : 0, cannot_hold ? 0 : 1};
}

bool is_never_zero(const Node& node) {
  return node.low > 0 || node.high < 0;
}

bool is_zero(const Node& node) {
  return node.low == 0 && node.high == 0;
}

bool is_constant(const Node& node) {
  return node.kind == Node::Kind::constant;
}

Bounds of_quotient(const Node& left, const Node& right) {
  if (!is_never_zero(right)) {
    return {-magnitude_of(left), magnitude_of(left)};
  }
  return spanning(
      {left.low / right.low, left.low / right.high, left.high / right.low, left.high / right.high});
}

Bounds of_remainder(const Node& left, const Node& right) {
  if (is_constant(left) && is_constant(right)) {
    return spanning({left.low % right.low});
  }
  const Wide most = magnitude_of(right) - 1;
  return {std::clamp<Wide>(left.low, -most, 0), std::clamp<Wide>(left.high, 0, most)};
}

/// An interval that holds every result. An operation on one operand ignores `right`.
Bounds bounds_of(Op operation, const Node& left, const Node& right) {
  const bool are_apart = left.high < right.low || right.high < left.low;
  const bool are_equal = is_constant(left) && is_constant(right) && !are_apart;
  switch (operation) {
    case Op::add:
      return {left.low + right.low, left.high + right.high};
    case Op::subtract:
      return {left.low - right.high, left.high - right.low};
    case Op::multiply:
      return spanning({left.low * right.low, left.low * right.high, left.high * right.low,
                       left.high * right.high});
    case Op::truncated_quotient:
      return of_quotient(left, right);
    case Op::remainder:
      return of_remainder(left, right);
    case Op::less:
      return of_condition(left.high < right.low, left.low >= right.high);
    case Op::less_equal:
      return of_condition(left.high <= right.low, left.low > right.high);
    case Op::greater:
      return bounds_of(Op::less, /*left=*/right, /*right=*/left);
    case Op::greater_equal:
      return bounds_of(Op::less_equal, /*left=*/right, /*right=*/left);
    case Op::equal:
      return of_condition(are_equal, are_apart);
    case Op::not_equal:
      return of_condition(are_apart, are_equal);
    case Op::both:
      return of_condition(is_never_zero(left) && is_never_zero(right),
                          is_zero(left) || is_zero(right));
    case Op::either:
      return of_condition(is_never_zero(left) || is_never_zero(right),
                          is_zero(left) && is_zero(right));
    case Op::logical_not:
      return of_condition(is_zero(left), is_never_zero(left));
    case Op::absolute:
      return {std::max<Wide>({0, left.low, -left.high}), magnitude_of(left)};
    case Op::minimum:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::maximum:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
    default:
      throw std::logic_error("a formula has no such operation");
  }
}

/// Whether the operation gives `kept`, whatever values the two have.
bool always_gives(Op operation, const Node& kept, const Node& other) {
  const bool is_truth = kept.low >= 0 && kept.high <= 1;
  switch (operation) {
    case Op::add:
      return is_zero(other);
    case Op::both:
      return is_truth && is_never_zero(other);
    case Op::either:
      return is_truth && is_zero(other);
    case Op::minimum:
      return kept.high <= other.low;
    case Op::maximum:
      return kept.low >= other.high;
    default:
      return false;
  }
}

}  // namespace

Part Formula::add(Node node) {
  if (nodes_.size() >= limits::solver_nodes) {
    throw TooLarge();
  }
  nodes_.push_back(std::move(node));
  return static_cast<Part>(nodes_.size() - 1);
}

Part Formula::intern(Node node) {
  if (node.low == node.high) {
    return constant(node.low);
  }
  const auto [entry, is_new] = compounds_.try_emplace({node.kind, node.operation, node.operands});
  if (is_new) {
    entry->second = add(std::move(node));
  }
  return entry->second;
}

Part Formula::constant(Wide number) {
  const auto found = constants_.find(number);
  return found != constants_.end()
             ? found->second
             : constants_[number] = add({Node::Kind::constant, number, number});
}

Part Formula::variable(std::int64_t low, std::int64_t high) {
  return low == high ? constant(low) : add({Node::Kind::variable, low, high});
}

std::optional<bool> Formula::truth_of(Part part) const {
  const Node& node = nodes_[part];
  return is_zero(node) || is_never_zero(node) ? std::optional(!is_zero(node)) : std::nullopt;
}

std::optional<Part> Formula::simplified(Op operation, const std::vector<Part>& operands) {
  const Part first = operands.front();
  const Part last = operands.back();
  if (always_gives(operation, nodes_[first], nodes_[last]) ||
      (operation == Op::subtract && is_zero(nodes_[last]))) {
    return first;
  }
  return always_gives(operation, nodes_[last], nodes_[first]) ? std::optional(last) : std::nullopt;
}

Part Formula::apply(Op operation, std::vector<Part> operands) {
  if (const std::optional<Part> simpler = simplified(operation, operands)) {
    return *simpler;
  }
  const auto [low, high] = bounds_of(operation, nodes_[operands.front()], nodes_[operands.back()]);
  return intern({Node::Kind::operation, low, high, operation, std::move(operands)});
}

Part Formula::choice(Part condition, Part then, Part otherwise) {
  if (then == otherwise) {
    return then;
  }
  if (const std::optional<bool> truth = truth_of(condition)) {
    return *truth ? then : otherwise;
  }
  return intern({.kind = Node::Kind::choice,
                 .low = std::min(nodes_[then].low, nodes_[otherwise].low),
                 .high = std::max(nodes_[then].high, nodes_[otherwise].high),
                 .operands = {condition, then, otherwise}});
}

std::vector<Part> Formula::parts_of(Part whole) const {
  std::vector<bool> is_needed(whole + 1);
  is_needed[whole] = true;
  std::vector<Part> parts;
  for (Part part = whole + 1; part-- > 0;) {
    if (is_needed[part]) {
      parts.push_back(part);
      for (const Part operand : nodes_[part].operands) {
        is_needed[operand] = true;
      }
    }
  }
  std::ranges::reverse(parts);
  return parts;
}

}  // namespace sosie::energy::solver
