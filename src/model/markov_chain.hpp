#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/expr.hpp"

namespace sosie {

struct Assignment {
  VariableId variable = 0;
  Expr value;
  Span span;
};

/// A run faults where the condition is false.
struct Requirement {
  Expr condition;
  std::string fault;
};

/// One outcome of a command. The weight is a probability or a rate.
struct Branch {
  Expr weight;
  std::vector<Assignment> assignments;
  /// If it has one, it may set the transients of a reward.
  std::string mark = {};
  /// Of the state in which it is taken.
  std::vector<Requirement> requirements = {};
};

struct Command {
  std::string action;  ///< empty if it does not synchronise
  Expr guard;
  std::vector<Branch> branches;
  Span span;
  std::optional<Span> weights =
      {};  ///< the text of the branches, unless the one weight is left out
  /// Its rate, or in discrete time its weight. With one, the branches have probabilities.
  std::optional<Expr> rate = {};
};

/// A process of a Markov chain.
struct Module {
  std::string name;
  Span span;
  std::vector<VariableId> variables = {};
  std::vector<Command> commands = {};
};

/// Modules whose guarded commands change the variables, in discrete or continuous time.
struct MarkovChain {
  bool is_continuous = false;
  /// Whether the file is non-deterministic, and each of its choices is taken equally often.
  bool resolved_uniformly = false;
  std::vector<Module> modules = {};
  std::vector<Requirement> state_requirements = {};
};

}  // namespace sosie
