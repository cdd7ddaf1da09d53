#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "model/operation.hpp"

namespace sosie::energy::solver {

/// Holds the result of any operation on two numbers of 64 bits.
using Wide = __int128_t;

/// A position in a `Formula`. Operands come before what is made of them.
using Part = std::uint32_t;

/// Thrown when a formula outgrows its limit.
struct TooLarge : std::exception {};

/// A graph of expressions on whole numbers. Equal parts exist once, so whatever a mutant computes
/// as the original does cancels out. Each part has a range, and what the ranges decide needs no
/// search. A comparison is 0 or 1, and any number but 0 is a true condition.
class Formula {
 public:
  struct Node {
    enum class Kind : std::uint8_t { constant, variable, operation, choice };

    Kind kind = Kind::constant;
    Wide low = 0;
    Wide high = 0;
    Op operation = Op::add;
    std::vector<Part> operands = {};
  };

  Part constant(Wide number);
  Part variable(std::int64_t low, std::int64_t high);
  /// Takes the operations that a behaviour can have. The caller must ensure that a divisor is never
  /// 0, though its range may include 0.
  Part apply(Op operation, std::vector<Part> operands);

  Part both(Part left, Part right) { return apply(Op::both, {left, right}); }
  Part either(Part left, Part right) { return apply(Op::either, {left, right}); }
  Part negation(Part part) { return apply(Op::logical_not, {part}); }
  Part choice(Part condition, Part then, Part otherwise);

  [[nodiscard]] const Node& operator[](Part part) const { return nodes_[part]; }
  /// Whether the part holds as a condition. Empty if its range does not decide that.
  [[nodiscard]] std::optional<bool> truth_of(Part part) const;
  /// The part and everything that it is made of, with operands first.
  [[nodiscard]] std::vector<Part> parts_of(Part whole) const;

 private:
  Part add(Node node);
  /// The part that equals an operation or a choice, which is added if there is none yet.
  Part intern(Node node);
  std::optional<Part> simplified(Op operation, const std::vector<Part>& operands);

  std::vector<Node> nodes_;
  std::map<Wide, Part> constants_;
  std::map<std::tuple<Node::Kind, Op, std::vector<Part>>, Part> compounds_;
};

}  // namespace sosie::energy::solver
