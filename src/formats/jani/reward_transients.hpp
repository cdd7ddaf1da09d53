#pragma once

#include "formats/jani/network.hpp"

namespace sosie::jani {

/// The transient variables that one reward on `steps` reads, as the scalars that the engine keeps
/// during a transition.
class RewardTransients {
 public:
  /// Variables that are not transient are ignored. The scalars are numbered from `first_number`.
  RewardTransients(const Entries& variables, Scope& scope, Word first_number);

  [[nodiscard]] Word next_number() const { return first_number_ + std::ssize(unset_); }

  /// Records what a branch sets. Throws `InputError` at `reward` if two automata set one of the
  /// variables at the same index.
  void add(const TransientBranch& emission, const Span& reward);

  /// The expression that replaces each variable in the reward.
  [[nodiscard]] const TransientValues& reads() const { return reads_; }
  [[nodiscard]] bool are_set_in(const std::string& action) const {
    return actions_.contains(action);
  }
  [[nodiscard]] const std::vector<Transient>& in(const std::string& action) const {
    return are_set_in(action) ? actions_.at(action).transients : unset_;
  }

 private:
  struct Action {
    std::vector<Transient> transients;
    /// For each variable and index, the module that sets it.
    std::map<const Names::Entry*, std::map<Word, std::size_t>> setters = {};
  };

  /// Adds a scalar for each element of a default value. Returns a value of the same shape that
  /// reads those scalars.
  Expr declare(Expr initial);
  std::vector<Expr> scalars_of(Expr value);

  Scope& scope_;
  Word first_number_;
  TransientValues reads_;
  /// The index in `unset_` of each variable's first scalar.
  std::map<const Names::Entry*, std::size_t> positions_;
  std::vector<Transient> unset_;
  std::map<std::string, Action> actions_;
};

}  // namespace sosie::jani
