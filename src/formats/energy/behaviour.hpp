#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/stmt.hpp"

/// What a component computes each time it runs.
///
/// Its expressions are those of a model, on ints and bools: literals, reads of its variables,
/// operations and conditionals. A sign is stored as an operation on 0, so `-x` is `0 - x`.
namespace sosie::energy {

/// A run of a component takes the first branch whose condition holds, if there is one.
struct Branch {
  /// A bool. Only the last branch may lack it.
  std::optional<Expr> condition;
  double cost = 0;
  /// Each is a `stmt::Assign` of an int. They are simultaneous: all values are computed before the
  /// first is stored.
  std::vector<Stmt> updates = {};
};

/// A variable that keeps its value from one run of the component to the next.
struct State {
  std::string name;
  std::int64_t initial = 0;
};

struct Behaviour {
  std::vector<State> states;
  std::vector<Branch> branches;
};

/// The variable that one of a branch's `updates` sets.
inline VariableId target_of(const Stmt& update) {
  return std::get<expr::Read>(update.operands[0].node).variable;
}

/// The value that one of a branch's `updates` assigns.
inline const Expr& assigned_value(const Stmt& update) {
  return update.operands[1];
}

/// As in C, a number serves as a condition and the reverse, so the reader inserts conversions. This
/// skips any at the top of `expression`, and gives the node that the user wrote.
const Expr& as_written(const Expr& expression);
const Expr& as_written(Expr&& expression) = delete;  // the result would dangle

/// The first place where a condition or an assigned value reads the variable, if any does.
std::optional<Span> first_read(const Behaviour& behaviour, VariableId variable);

}  // namespace sosie::energy
