// Recovers the rates of an edge's destinations, by comparing expressions.
//
// JANI has one rate for an edge, and probabilities for its destinations. Converters therefore write
// PRISM's `a : A + b : B` as the rate `a + b` with the probabilities `a / (a + b)` and
// `b / (a + b)`, which repeats each rate several times. A destination is taken at the edge's rate
// times its probability, so the sum cancels and leaves `a` and `b`. The probabilities sum to 1 by
// their form, and need no check.

#include "formats/jani/rates.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace sosie::jani {
namespace {

using json::Node;

bool is_same_tree(const Node& one, const Node& other) {
  return one.kind == other.kind && one.text == other.text &&
         std::ranges::equal(one.children, other.children, [](const Node& left, const Node& right) {
           return left.key == right.key && is_same_tree(left, right);
         });
}

bool applies(const Node& node, std::string_view op) {
  const Node* own = node.is(Node::Kind::object) ? node.find("op") : nullptr;
  return own != nullptr && own->text == op;
}

/// The `x` of a probability `x / total`, or null if the destination has no such probability.
const Node* share_of(const Node& destination, const Node& total) {
  const Node* probability = destination.find("probability");
  if (probability == nullptr || !applies(probability->at("exp"), "/")) {
    return nullptr;
  }
  probability->allow_only({"exp"});
  const Node& quotient = probability->at("exp");
  quotient.allow_only({"op", "left", "right"});
  return is_same_tree(quotient.at("right"), total) ? &quotient.at("left") : nullptr;
}

/// Whether `sum` adds up some of the first terms, with any brackets. Those are removed from
/// `terms`.
bool consume_terms(const Node& sum, std::span<const Node* const>& terms) {
  if (!terms.empty() && is_same_tree(sum, *terms.front())) {
    terms = terms.subspan(1);
    return true;
  }
  if (!applies(sum, "+")) {
    return false;
  }
  sum.allow_only({"op", "left", "right"});
  return consume_terms(sum.at("left"), terms) && consume_terms(sum.at("right"), terms);
}

bool keeps_sign(Op op) {
  constexpr std::array ops{Op::add,   Op::multiply, Op::divide,  Op::checked_divide,
                           Op::power, Op::minimum,  Op::maximum, Op::to_real,
                           Op::sqrt};
  return std::ranges::find(ops, op) != ops.end();
}

/// `1 - p - q` may be rounded to just below 0, which a probability may be and a rate may not. Ints
/// are exact, and so are negative only in a model that is wrong.
bool may_round_below_zero(const Expr& rate) {
  if (!rate.type->is(TypeKind::real)) {
    return false;
  }
  if (const std::optional<Word> value = known_value(rate)) {
    return as_real(*value) < 0;
  }
  const auto* operation = rate.as<expr::Operation>();
  if (operation != nullptr && operation->op == Op::exp) {
    return false;
  }
  const bool follows_operands =
      operation != nullptr ? keeps_sign(operation->op) : rate.as<expr::Conditional>() != nullptr;
  return !follows_operands || std::ranges::any_of(rate.operands, may_round_below_zero);
}

}  // namespace

std::vector<Expr> destination_rates(const Node& edge, Scope& scope, const Context& context) {
  edge.at("rate").allow_only({"exp"});
  const Node& total = edge.at("rate").at("exp");
  std::vector<const Node*> shares;
  for (const Node& destination : edge.at("destinations").elements()) {
    if (shares.emplace_back(share_of(destination, total)) == nullptr) {
      return {};
    }
  }
  if (std::span<const Node* const> rest = shares; !consume_terms(total, rest) || !rest.empty()) {
    return {};
  }
  std::vector<Expr> rates;
  rates.reserve(shares.size());
  for (const Node* share : shares) {
    rates.push_back(scope.number(expression_of(shares.size() == 1 ? total : *share), context));
  }
  if (rates.size() > 1 && std::ranges::any_of(rates, may_round_below_zero)) {
    return {};
  }
  return rates;
}

}  // namespace sosie::jani
