#pragma once

#include "subjects/machine/testing/zone_dynamics.hpp"

namespace sosie::machines {

/// The product of a mutant of a state machine and the set of all positions in which the model may
/// be after the same trace. Their timers share the deadlines of one zone, and inputs come at any
/// time.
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
    /// The outputs that the mutant gives on this edge.
    Trace outputs = {};
    /// Whether the model cannot match the mutant's step. The edge then has no target.
    bool is_violation = false;
    Location target = {};
    std::vector<Zone::Origin> origins = {};
  };

  /// With `keeps_twin_only`, the model's other positions are dropped whenever one equals the
  /// mutant's. That hides no violation, but may add a spurious one. Without it, a model that may or
  /// may not restart a timer gains a position with each input.
  ZoneProduct(const Machine& model, const Machine& mutant, std::vector<Label> inputs,
              Alphabet& alphabet, const lts::Budget& budget, bool keeps_twin_only);

  /// Returns the edges, always in the same order, with those that need no wait first. Throws
  /// `lts::LimitReached`.
  std::vector<Edge> edges_from(StateVector location, const Zone& zone);
  /// Why some step could not be taken; empty if all could.
  [[nodiscard]] const std::string& limit() const { return limit_; }
  /// Whether it has left out an input that would have lengthened a queue of deferred events.
  [[nodiscard]] bool has_skipped_inputs() const { return has_skipped_inputs_; }
  /// Removes the limit, so that edges that were returned before can be computed again.
  void lift_budget() { budget_.max_states = std::numeric_limits<std::int32_t>::max(); }

 private:
  using Reactions = std::vector<ZoneDynamics::Reaction>;

  void add_inputs(const Zone& zone);
  /// Adds the edges for each set of deadlines that can expire next, together. `is_due` has the
  /// decisions for the deadlines so far.
  void add_timeouts(const Zone& when, std::vector<bool>& is_due);
  void add_timeout(const Zone& when, const std::vector<bool>& is_due);
  /// Adds a copy of `edge` for each reaction of the mutant. `step` returns the reactions of a
  /// machine in a position.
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
