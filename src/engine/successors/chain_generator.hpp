#pragma once

#include <optional>

#include "engine/tiered_call.hpp"
#include "runs/successors.hpp"

namespace sosie::engine {

class SuccessorCode;

/// Lists successors by running a chain's successor program, which calls `choose` and `visit`.
class ChainGenerator final : public SuccessorGenerator {
 public:
  /// What the program is to do after it has shown a successor.
  enum class Next : std::uint8_t { same_alternative, next_alternative, stop };

  /// The code must outlive it.
  explicit ChainGenerator(SuccessorCode& code);

  [[nodiscard]] bool has_rates() const override;
  [[nodiscard]] PackedState initial_state() const override { return initial_; }
  void pack(std::span<const Word> variables, std::vector<std::uint64_t>& state) const override;
  void unpack(PackedState state, std::vector<Word>& variables) const override;
  Expansion expand(PackedState state, const Visitor& visitor) override;
  [[nodiscard]] Diagnostic failure() const override;

  /// Like `expand`, but also works out what the state and each transition mean to a goal.
  Expansion expand_for(std::size_t goal, PackedState state, const Visitor& visitor);
  /// That meaning: during a visit, or after a deadlock.
  [[nodiscard]] Word signature(std::size_t goal) const;

  /// Gives the option that the current way takes at its next choice. The weights are reals.
  std::size_t choose(std::span<const Word> weights);
  /// Shows the visitor the successor that is in the variables, and puts the old state back.
  Next visit(std::size_t alternative, double weight, double total);

 private:
  /// A choice on the current way.
  struct Decision {
    std::size_t option = 0;
    /// The next option with a positive weight, if there is one.
    std::optional<std::size_t> next = {};
    double weight = 0;
    double total = 0;
  };

  SuccessorCode& code_;
  TieredCall call_;
  std::span<Word> variables_;
  std::vector<std::uint64_t> initial_;

  // These describe the expansion that is under way.
  const Visitor* visitor_ = nullptr;
  Expansion expansion_ = Expansion::deadlock;
  std::vector<Word> source_;
  std::vector<std::uint64_t> target_;
  std::vector<Decision> decisions_;
  std::size_t depth_ = 0;
};

}  // namespace sosie::engine
