#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/operation.hpp"
#include "support/diagnostic.hpp"

namespace sosie {

/// A state of a Markov chain, in which each variable takes as many bits as its range needs. All
/// states of a chain have the same number of words, and equal states have equal words.
using PackedState = std::span<const std::uint64_t>;

/// One way to leave a state: a command and a branch for each module that takes part. Several ways
/// may lead to the same state.
struct Successor {
  PackedState state;  ///< valid only during the visit
  /// A rate in continuous time, and a probability in discrete time.
  double weight = 0;
  std::string_view action;  ///< empty for a command without one
};

/// How the listing of a state's successors has ended.
enum class Expansion : std::uint8_t {
  complete,  ///< all were visited, and there was at least one
  deadlock,  ///< there is none, and a run stays in this state for ever
  stopped,   ///< the visitor wanted no more
  failed,    ///< the model has a fault in this state or in its next successor
};

/// Lists the successors of the states of a Markov chain, for one thread.
class SuccessorGenerator {
 public:
  /// Returns whether it wants to see more. It must not call `expand`.
  using Visitor = std::function<bool(const Successor&)>;

  SuccessorGenerator() = default;
  SuccessorGenerator(const SuccessorGenerator&) = delete;
  SuccessorGenerator& operator=(const SuccessorGenerator&) = delete;
  virtual ~SuccessorGenerator() = default;

  /// Whether the weights are rates. If not, those of a state are probabilities that sum to 1.
  [[nodiscard]] virtual bool has_rates() const = 0;
  [[nodiscard]] virtual PackedState initial_state() const = 0;
  /// These convert from and to a word for each variable, as `Run::state` gives them. Each value
  /// must lie in its variable's range.
  virtual void pack(std::span<const Word> variables, std::vector<std::uint64_t>& state) const = 0;
  virtual void unpack(PackedState state, std::vector<Word>& variables) const = 0;

  /// Visits the successors with a positive weight, in the order of the model's text. It works them
  /// out one at a time, since a synchronisation of many modules may have too many to store.
  virtual Expansion expand(PackedState state, const Visitor& visit) = 0;
  /// Why the last expansion has failed, if it has.
  [[nodiscard]] virtual Diagnostic failure() const = 0;
};

}  // namespace sosie
