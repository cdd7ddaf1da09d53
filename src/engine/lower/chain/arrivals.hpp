#pragma once

#include "engine/lower/rewards.hpp"

namespace sosie::engine {

/// Writes the code for the rewards that are earned after a transition. Each branch on the way
/// leaves the values of its transients in locals, so the combinations of the modules' branches are
/// never listed. It is constructed where the run starts, and does only what the goals need.
class Arrivals {
 public:
  Arrivals(CodeGenerator& codegen, const std::vector<Property>& goals);

  /// These three are called in this order while the code of one action is written.
  void begin(const std::string& action);
  void take_branch(const std::string& mark);
  void arrive(TransitionListener& listener);

 private:
  struct Slot {
    Local value;
    Local index;  ///< the index of the assignment that has given the value
    Range range = {};
  };
  /// Transient variables, by their numbers.
  using Transients = std::map<Word, const Transient*>;

  void add(const std::vector<RewardItem>& rewards);
  void add(const PathFormula& formula);

  CodeGenerator& codegen_;
  Builder& code_;
  /// The transients that the rewards of each action read.
  std::map<std::string, Transients> earning_;
  std::map<Word, Slot> slots_;
  // These describe the action that is being written.
  std::string arrival_;
  Transients transients_;
};

}  // namespace sosie::engine
