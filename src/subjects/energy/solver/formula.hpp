#pragma once

#include <map>

#include "subjects/energy/architecture.hpp"

namespace sosie::energy::solver {

/// Holds the result of any operation on two numbers of 64 bits.
using Wide = __int128_t;

/// A position in a `Formula`. Operands come before what is made of them.
using Part = std::uint32_t;

/// Thrown when a formula outgrows its limit.
struct TooLarge : std::exception {};

/// Expressions on whole numbers, in which equal parts exist once and each knows its range. So what
/// a mutant computes just as the original does cancels, and what the ranges decide needs no search.
class Formula {
 public:
  struct Node {
    enum class Kind : std::uint8_t { constant, variable, operation };

    Kind kind = Kind::constant;
    Wide low = 0;
    Wide high = 0;
    Operation operation = Operation::add;
    std::vector<Part> operands = {};
  };

  Part constant(Wide number);
  Part variable(std::int64_t low, std::int64_t high);
  /// A divisor must not be able to be 0, whatever its range holds.
  Part apply(Operation operation, std::vector<Part> operands);

  Part both(Part left, Part right) { return apply(Operation::both, {left, right}); }
  Part either(Part left, Part right) { return apply(Operation::either, {left, right}); }
  Part negation(Part part) { return apply(Operation::negate, {part}); }
  Part choice(Part condition, Part then, Part otherwise) {
    return apply(Operation::choose, {condition, then, otherwise});
  }

  [[nodiscard]] const Node& operator[](Part part) const { return nodes_[part]; }
  /// As a condition. Empty if its range does not tell.
  [[nodiscard]] std::optional<bool> truth_of(Part part) const;
  /// It and all that it is made of, in rising order.
  [[nodiscard]] std::vector<Part> parts_of(Part whole) const;

 private:
  Part add(Node node);
  std::optional<Part> simplified(Operation operation, const std::vector<Part>& operands);

  std::vector<Node> nodes_;
  std::map<Wide, Part> constants_;
  std::map<std::pair<Operation, std::vector<Part>>, Part> operations_;
};

}  // namespace sosie::energy::solver
