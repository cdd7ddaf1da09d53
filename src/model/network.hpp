#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/stmt.hpp"
#include "support/range.hpp"

namespace sosie {

struct Synchronisation {
  Expr channel;
  bool sends = true;

  [[nodiscard]] bool is_broadcast() const { return channel.type->device >= Device::broadcast; }
  [[nodiscard]] bool is_urgent() const {
    const Device device = channel.type->device;
    return device == Device::urgent_channel || device == Device::urgent_broadcast;
  }
};

/// One way through an edge and the branchpoints behind it.
struct Ending {
  Expr weight;
  /// A broadcast after a branchpoint, if the edge itself has no channel.
  std::optional<Synchronisation> synchronisation = {};
  Block update = {};
  std::size_t target = 0;
};

struct Edge {
  Span span;
  /// Bounded ints. Each combination of their values is an edge of its own.
  std::vector<VariableId> selected = {};
  Expr guard = {};
  std::optional<Synchronisation> synchronisation = {};
  std::vector<Ending> endings = {};

  [[nodiscard]] bool receives() const { return synchronisation && !synchronisation->sends; }
};

/// `clock' == rate`, where the condition holds.
struct ClockRate {
  Expr clock;
  Expr rate;
  Expr condition;
  Span span;
};

struct Location {
  enum class Kind : std::uint8_t { ordinary, urgent, committed };

  std::string name;
  Span span;
  Kind kind = Kind::ordinary;
  Expr invariant = {};
  std::vector<ClockRate> rates = {};
  std::optional<Expr> exit_rate = {};
  std::vector<Edge> edges = {};
};

/// A template with its arguments. Its variables are shared ones with names such as `Train(2).x`.
struct Automaton {
  std::string name;
  /// The other names that stand for it and its like: in the list of the system, and of its
  /// template.
  std::vector<std::string> families;
  Span span;  ///< where the system lists it
  int priority = 0;
  VariableId location = 0;
  std::vector<Location> locations = {};
  /// Gives the initial values that are not known before a run.
  Block init = {};
};

struct ChannelPriority {
  Expr channels;  ///< one, or an array
  int priority = 0;
};

/// Timed automata that race for the next transition.
struct Network {
  std::vector<Automaton> automata;
  /// All other edges have the priority 0.
  std::vector<ChannelPriority> channel_priorities;
  /// The functions that reading has called for a constant, so that those calls are in no code.
  std::set<std::size_t> folded_functions;
  /// Gives the global variables their initial values.
  Block init;
  /// Runs once, after all variables have their initial values.
  Block setup;
  /// Run in every transition: before the first update of its edges, and after the last.
  Block before_update;
  Block after_update;

  [[nodiscard]] bool has_priorities() const;
};

/// Calls `visit` on each block but that of the global variables. `AnyNetwork` is `Network`, with or
/// without `const`.
template <typename AnyNetwork, typename Visitor>
void for_each_update(AnyNetwork& network, const Visitor& visit) {
  visit(network.setup);
  visit(network.before_update);
  visit(network.after_update);
  for (auto& automaton : network.automata) {
    visit(automaton.init);
    for (auto& location : automaton.locations) {
      for (auto& edge : location.edges) {
        std::ranges::for_each(edge.endings, [&](auto& ending) { visit(ending.update); });
      }
    }
  }
}

/// Calls `visit` on the guard, channels and weights of an edge: on all but its updates.
void for_each_label(const Edge& edge, const std::function<void(const Expr&)>& visit);

/// The same for the invariant and the exit rate of a location, without the rates of clocks.
void for_each_label(const Location& location, const std::function<void(const Expr&)>& visit);

/// The same for all edges and locations.
void for_each_label(const Network& network, const std::function<void(const Expr&)>& visit);

}  // namespace sosie
