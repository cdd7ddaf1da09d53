#pragma once

#include "subjects/machine/testing/zone_dynamics.hpp"

namespace sosie::machines {

/// A mutant of a state machine beside all the positions in which the model may be after the same
/// trace. Their timers share the deadlines of one zone, and inputs come at any time.
class ZoneProduct {
 public:
  /// The mutant's position and then the model's, each after its length. Empty before the start.
  using Location = std::vector<Cell>;

  struct Edge {
    /// At an `expiry` only the model has a timer that is due, so the mutant shows nothing.
    enum class Kind : std::uint8_t { start, input, timeout, expiry };

    Kind kind = Kind::start;
    Label input = lts::internal;
    /// Whether time may pass before it.
    bool is_delayed = false;
    /// The times that are left when it is taken.
    Zone when = Zone();
    /// Of the mutant.
    Trace outputs = {};
    /// Whether the model cannot follow. It then has no target.
    bool is_breach = false;
    Location target = {};
    std::vector<Zone::Origin> origins = {};
  };

  /// With `keeps_twin_only`, it forgets the model's other positions where one is the mutant's own.
  /// That hides no breach, but may add one. A model that may or may not restart a timer would else
  /// gain a position with each input.
  ZoneProduct(const Machine& model, const Machine& mutant, std::vector<Label> inputs,
              Alphabet& alphabet, const lts::Budget& budget, bool keeps_twin_only);

  /// Always in the same order, with those that need no wait first. Throws `lts::LimitReached`.
  std::vector<Edge> edges_from(StateVector location, const Zone& zone);
  /// Why some step could not be taken; empty if all could.
  [[nodiscard]] const std::string& limit() const { return limit_; }
  /// Whether it has left out an input that would have lengthened a queue of deferred events.
  [[nodiscard]] bool has_skipped_inputs() const { return has_skipped_inputs_; }
  /// For going over edges again that it has given before.
  void lift_budget() { budget_.max_states = std::numeric_limits<std::int32_t>::max(); }

 private:
  using Reactions = std::vector<ZoneDynamics::Reaction>;

  void add_inputs(const Zone& zone);
  /// For each set of the deadlines that can be the next. `is_due` has those decided so far.
  void add_timeouts(const Zone& when, std::vector<bool>& is_due);
  void add_timeout(const Zone& when, const std::vector<bool>& is_due);
  /// Has `step` give the reactions of a machine in a position.
  template <typename Step>
  void add_edges(Edge edge, const Step& step);
  void add_edge(Edge edge, const ZoneDynamics::Reaction& actual, const Reactions& allowed);

  ZoneDynamics model_;
  ZoneDynamics mutant_;
  std::vector<Label> inputs_;
  lts::Budget budget_;
  bool keeps_twin_only_;
  std::size_t steps_ = 0;
  std::string limit_;
  bool has_skipped_inputs_ = false;

  StateVector actual_;
  std::vector<StateVector> expected_;
  std::vector<Edge> edges_;
};

}  // namespace sosie::machines
