#pragma once

#include <map>

#include "engine/lower/code_generator.hpp"
#include "model/property.hpp"

namespace sosie::engine {

constexpr Range finite_reals{-std::numeric_limits<double>::max(),
                             std::numeric_limits<double>::max()};

/// Writes the code that sums the items of a reward structure.
class RewardWriter {
 public:
  explicit RewardWriter(CodeGenerator& codegen) : codegen_(codegen) {}

  /// The reward of the state, or, given an action or a mark, of a transition from it.
  Value reward_of(const std::vector<RewardItem>& rewards, const std::string* action = nullptr);

 private:
  using Items = std::vector<const RewardItem*>;

  /// The items of one reward structure, by when they are earned.
  struct ItemIndex {
    Items of_states;
    std::map<std::string, Items> of_actions;
  };

  const Items& items_for(const std::vector<RewardItem>& rewards, const std::string* action);
  /// Narrows the range of the values that the item earns.
  Range tightened(const Range& range, const RewardItem& item);

  CodeGenerator& codegen_;
  std::map<const RewardItem*, Range> ranges_;
  std::map<const std::vector<RewardItem>*, ItemIndex> indexes_;
};

/// Is told of a chain's transition while its code is written, to add that of its rewards.
class TransitionListener {
 public:
  TransitionListener() = default;
  TransitionListener(const TransitionListener&) = delete;
  TransitionListener& operator=(const TransitionListener&) = delete;
  virtual ~TransitionListener() = default;

  /// It is called before the transition changes the state.
  virtual void on_transition(const std::string& action) = 0;
  /// It is called after a transition, with the `arrival_of` of its action.
  virtual void on_arrival(const std::string& mark) = 0;
};

}  // namespace sosie::engine
