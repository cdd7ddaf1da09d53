#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "model/operation.hpp"
#include "model/type.hpp"
#include "support/source.hpp"

namespace sosie {

/// An index into `Model::variables`.
using VariableId = std::size_t;

/// The kinds of expression node. The comments say what each has in `Expr::operands`.
namespace expr {

/// A constant value, without operands. A named constant is a literal with the span of the name. A
/// literal whose type is not scalar is a placeholder for an argument that a slice has dropped.
struct Literal {
  Word value = 0;
};
/// The value of a variable. If the variable belongs to a constituent other than the running one,
/// that constituent is the only operand.
struct Read {
  VariableId variable = 0;
};
/// An operator applied to operands of one type. `both` and `either` skip the second operand when
/// the first decides the result.
struct Operation {
  Op op = Op::add;
};
/// `a ? b : c`. The operands are the condition and the two values.
struct Conditional {};
/// A field of a record. The operand is the record.
struct FieldOf {
  std::size_t field = 0;
};
/// An element of an array, set or queue. The operands are the container and the index.
struct ElementOf {};
/// A new record or array. The operands are its fields or elements.
struct Construct {};
/// A call of a function of the model. The operands are the arguments. `label` is part of the key of
/// the random stream of each draw inside the call.
struct Call {
  std::size_t function = 0;
  std::string label;
};

enum class Distribution : std::uint8_t {
  chance,
  uniform,
  normal,
  exponential,
  element,
  arcsine,
  beta,
  gamma,
  poisson,
  triangular,
  weibull
};
/// A random draw. The operands are the parameters of the distribution, or for `element` the domain
/// to draw from.
struct Draw {
  Distribution distribution = Distribution::chance;
  std::string label;
};

enum class Fold : std::uint8_t { count, sum, any, all, min, max, argmin, argmax, weighted };
/// A sum, count or other fold in which `variable` runs over a domain. The operands are the domain,
/// the filter and the value for each element.
struct Aggregate {
  Fold fold = Fold::count;
  VariableId variable = 0;
  std::string label;
};

/// A range of integers. The operands are the first number and the one after the last.
///
/// `Interval`, `Members` and `Peers` are domains, as arrays, sets and queues are. These three nodes
/// have the type of their elements.
struct Interval {};
/// The members of a group that are present, or with `absent_too` all that are in the team. It has
/// no operands.
struct Members {
  std::size_t group = 0;
  bool absent_too = false;
};
/// The constituents that the running one can currently send to. It has no operands.
struct Peers {};

/// One member of a group, as in `robot[3]`. The operand is its index.
struct Instance {
  std::size_t group = 0;
};

enum class Access : std::uint8_t { size, contains, insert, remove, push, pop, clear };
/// An operation on a set or queue. The operands are the container, and the element if the operation
/// takes one.
struct Collection {
  Access access = Access::size;
};

enum class Fact : std::uint8_t { tick, self, deadlock, index_of, present, linked, transient };
/// A built-in value such as the current tick. The operand of `index_of`, `present` and `linked` is
/// a constituent, and that of `transient` is a literal with `Transient::number`. The others have
/// none.
struct Query {
  Fact fact = Fact::tick;
};
/// The value that the operand, a scalar, had one tick ago.
struct Previous {};

/// An assignment used as an expression. The operands are the place and the value, as in
/// `stmt::Assign`. The result is the new value of the place, unless `gives_old_value` is set. If
/// `op` is applied to a bool, it computes with numbers and stores whether the result differs from
/// 0.
struct Assign {
  std::optional<Op> op = {};
  bool gives_old_value = false;
};

/// The current value of the operand, which is a clock.
struct ClockValue {};

}  // namespace expr

struct Expr {
  using Node =
      std::variant<expr::Literal, expr::Read, expr::Operation, expr::Conditional, expr::FieldOf,
                   expr::ElementOf, expr::Construct, expr::Call, expr::Draw, expr::Aggregate,
                   expr::Interval, expr::Members, expr::Peers, expr::Instance, expr::Collection,
                   expr::Query, expr::Previous, expr::Assign, expr::ClockValue>;

  Node node;
  TypeRef type;
  Span span;
  std::vector<Expr> operands = {};

  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&node);
  }
};

/// Builds a node. The operands are moved in, because a braced list would copy whole trees.
template <typename... Operands>
Expr make_expr(Expr::Node node, TypeRef type, const Span& span, Operands... operands) {
  Expr made{std::move(node), std::move(type), span};
  made.operands.reserve(sizeof...(operands));
  (made.operands.push_back(std::move(operands)), ...);
  return made;
}

Expr bool_literal(bool value, const Span& span);
Expr int_literal(Word value, const Span& span);
Expr real_literal(double value, const Span& span);
Expr negation_of(Expr condition);

/// Calls `visit` on `root` and on everything below it, parents first.
template <typename Visitor>
void for_each_node(const Expr& root, const Visitor& visit) {
  visit(root);
  for (const Expr& operand : root.operands) {
    for_each_node(operand, visit);
  }
}

/// The first subexpression whose value is not known before a run, or null if there is none.
const Expr* find_non_constant(const Expr& expression);

/// The value of a constant scalar. Throws `InputError` on a fault, or if it is not constant.
Word evaluate(const Expr& expression, Arithmetic rules);
/// The value of a scalar in a state of a Markov chain. `state` has one value for each variable.
Word evaluate(const Expr& expression, Arithmetic rules, std::span<const Word> state);

}  // namespace sosie
