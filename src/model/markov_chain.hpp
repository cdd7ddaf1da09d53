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

/// A condition that must hold. If it is false, the run fails with the message `fault`.
struct Requirement {
  Expr condition;
  std::string fault;
};

/// One outcome of a command. The weight is a probability or a rate.
struct Branch {
  Expr weight;
  std::vector<Assignment> assignments;
  /// The key of this branch in `Transient::settings`. It is empty if the branch sets no transient
  /// variable.
  std::string mark = {};
  /// These must hold in the state in which the branch is taken.
  std::vector<Requirement> requirements = {};
};

struct Command {
  std::string action;  ///< empty if it does not synchronise
  Expr guard;
  std::vector<Branch> branches;
  Span span;
  /// The text of all branches. It is absent if there is a single branch without a written weight.
  std::optional<Span> weights = {};
  /// The rate of the whole command, or in discrete time its weight among the enabled commands. If
  /// it is given, the weights of the branches are probabilities.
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
  /// Whether the file is an MDP whose non-deterministic choices are taken with equal probability.
  bool resolved_uniformly = false;
  std::vector<Module> modules = {};
  std::vector<Requirement> state_requirements = {};
};

}  // namespace sosie
