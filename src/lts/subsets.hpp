#pragma once

#include <optional>

#include "lts/sequence_table.hpp"
#include "lts/system.hpp"

namespace sosie::lts {

enum class Steps : std::uint8_t { visible, all };

/// The deterministic system with the same traces as another, built on the fly by the subset
/// construction. Its functions throw `LimitReached`.
class Subsets final : public System {
 public:
  /// With `Steps::all`, internal steps are part of a trace like any others.
  Subsets(System& system, Steps steps, const Budget& budget)
      : system_(system), steps_(steps), budget_(budget) {}

  State initial() override { return set_of({system_.initial()}); }
  Transitions successors(State set) override;

  /// Returns the set of these states and, with `Steps::visible`, of all that internal steps lead to
  /// from them.
  State set_of(const std::vector<State>& states);
  /// Returns the states of a set in ascending order. The result is valid until the next set is
  /// made.
  [[nodiscard]] std::span<const State> members(State set) const { return sets_[set]; }
  [[nodiscard]] State size() const { return sets_.size(); }

 private:
  void include(State state);
  State close();
  void follow_internal_steps();

  System& system_;
  Steps steps_;
  Budget budget_;
  SequenceTable<State> sets_{true};
  /// A cache of closures: the sets before their internal steps are followed, and the closed set
  /// that each leads to.
  SequenceTable<State> kernels_{true};
  std::vector<State> closures_;
  std::size_t work_ = 0;

  std::vector<State> growing_;
  std::vector<bool> is_included_;
  std::vector<Transition> gathered_;
  std::vector<Transition> successors_;
};

/// Whether the system can perform the trace from one of these states, with any internal steps in
/// between.
bool has_trace(System& system, const std::vector<State>& starts, const Trace& trace,
               const Budget& budget);

}  // namespace sosie::lts
