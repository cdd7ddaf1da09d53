#include "subjects/energy/solver/formula.hpp"

#include <algorithm>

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

/// Of the operands, `left` is the first or the middle one of three, and `right` the last.
Bounds bounds_of(Operation operation, const Node& left, const Node& right) {
  const bool are_apart = left.high < right.low || right.high < left.low;
  const bool are_equal = is_constant(left) && is_constant(right) && !are_apart;
  switch (operation) {
    case Operation::add:
      return {left.low + right.low, left.high + right.high};
    case Operation::subtract:
      return {left.low - right.high, left.high - right.low};
    case Operation::multiply:
      return spanning({left.low * right.low, left.low * right.high, left.high * right.low,
                       left.high * right.high});
    case Operation::divide:
      return of_quotient(left, right);
    case Operation::remainder:
      return of_remainder(left, right);
    case Operation::less:
      return of_condition(left.high < right.low, left.low >= right.high);
    case Operation::at_most:
      return of_condition(left.high <= right.low, left.low > right.high);
    case Operation::greater:
      return bounds_of(Operation::less, /*left=*/right, /*right=*/left);
    case Operation::at_least:
      return bounds_of(Operation::at_most, /*left=*/right, /*right=*/left);
    case Operation::equal:
      return of_condition(are_equal, are_apart);
    case Operation::unequal:
      return of_condition(are_apart, are_equal);
    case Operation::both:
      return of_condition(is_never_zero(left) && is_never_zero(right),
                          is_zero(left) || is_zero(right));
    case Operation::either:
      return of_condition(is_never_zero(left) || is_never_zero(right),
                          is_zero(left) && is_zero(right));
    case Operation::negate:
      return of_condition(is_zero(left), is_never_zero(left));
    case Operation::choose:
      return spanning({left.low, left.high, right.low, right.high});
    case Operation::absolute:
      return {std::max<Wide>({0, left.low, -left.high}), magnitude_of(left)};
    case Operation::minimum:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Operation::maximum:
      break;
  }
  return {std::max(left.low, right.low), std::max(left.high, right.high)};
}

/// Whether the operation gives `kept`, whatever values the two have.
bool leaves_alone(Operation operation, const Node& kept, const Node& other) {
  const bool is_truth = kept.low >= 0 && kept.high <= 1;
  switch (operation) {
    case Operation::add:
      return is_zero(other);
    case Operation::both:
      return is_truth && is_never_zero(other);
    case Operation::either:
      return is_truth && is_zero(other);
    case Operation::minimum:
      return kept.high <= other.low;
    case Operation::maximum:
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

std::optional<Part> Formula::simplified(Operation operation, const std::vector<Part>& operands) {
  const Part first = operands.front();
  const Part last = operands.back();
  if (operation == Operation::choose) {
    const std::optional<bool> truth = operands[1] == last ? true : truth_of(first);
    return truth ? std::optional(*truth ? operands[1] : last) : std::nullopt;
  }
  if (leaves_alone(operation, nodes_[first], nodes_[last]) ||
      (operation == Operation::subtract && is_zero(nodes_[last]))) {
    return first;
  }
  return leaves_alone(operation, nodes_[last], nodes_[first]) ? std::optional(last) : std::nullopt;
}

Part Formula::apply(Operation operation, std::vector<Part> operands) {
  if (const std::optional<Part> simpler = simplified(operation, operands)) {
    return *simpler;
  }
  const auto [low, high] =
      bounds_of(operation, nodes_[operands[operands.size() == 3 ? 1 : 0]], nodes_[operands.back()]);
  if (low == high) {
    return constant(low);
  }
  const auto [entry, is_new] = operations_.try_emplace({operation, operands});
  if (is_new) {
    entry->second = add({Node::Kind::operation, low, high, operation, std::move(operands)});
  }
  return entry->second;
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
