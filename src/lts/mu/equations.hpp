#pragma once

#include "lts/mu/formula.hpp"
#include "lts/system.hpp"

namespace sosie::lts::mu {

/// A formula as a system of fixed-point equations, without negations or regular expressions. It is
/// a graph of about the formula's size.
struct Equations {
  using Number = std::uint32_t;

  /// A disjunction of its operands, or a conjunction if `needs_all` is set. With an `action` it is
  /// a modality: its operand must hold after some matching step, or after all of them.
  struct Node {
    bool needs_all = false;
    const Formula* action = nullptr;
    std::vector<Number> operands = {};
    /// Whether each repetition of the sequence R of a loop `<R> @` begins at this node.
    bool begins_round = false;
    Number block = 0;
  };

  /// A strongly connected set of nodes. Outside itself it depends only on blocks with lower
  /// numbers.
  struct Block {
    /// Whether it is a greatest fixed point, in which a cycle of dependences counts as true.
    bool is_greatest = false;
    /// Whether it comes from a loop `<R> @`. Then `is_greatest` applies only to cycles through a
    /// node with `begins_round`.
    bool is_loop = false;
  };

  std::vector<Node> nodes;
  std::vector<Block> blocks;
  Number root = 0;
};

/// The result points into the formula, which must outlive it. Throws `InputError` on a variable
/// that is unbound or negated, and on alternating fixed points.
Equations equations_of(const Formula& formula);

}  // namespace sosie::lts::mu
