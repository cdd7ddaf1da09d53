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

/// One path from an edge through any branchpoints to a target location. When the edge is taken, one
/// of its endings is drawn by weight.
struct EdgeBranch {
  Expr weight;
  /// The broadcast that is sent after a branchpoint. Only an edge without a channel can have one.
  std::optional<Synchronisation> synchronisation = {};
  Block update = {};
  std::size_t target = 0;
};

struct Edge {
  Span span;
  /// The variables of the `select` label, which are bounded ints. Each combination of their values
  /// acts as a separate edge.
  std::vector<VariableId> selected = {};
  Expr guard = {};
  std::optional<Synchronisation> synchronisation = {};
  std::vector<EdgeBranch> endings = {};

  [[nodiscard]] bool receives() const { return synchronisation && !synchronisation->sends; }
};

/// A term `clock' == rate` of an invariant. It applies while `condition` holds.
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

/// One process: a template with its arguments filled in. Its variables are shared variables with
/// names such as `Train(2).x`.
struct Automaton {
  std::string name;
  /// The names that refer to this process together with others: the name under which the system
  /// lists it, and the name of its template.
  std::vector<std::string> families;
  Span span;  ///< where the system lists it
  int priority = 0;
  VariableId location = 0;
  std::vector<Location> locations = {};
  /// Sets those initial values of its variables that are not known before a run.
  Block init = {};
};

struct ChannelPriority {
  Expr channels;  ///< one channel, or an array of channels
  int priority = 0;
};

/// A network of stochastic timed automata. Each draws a delay, and the one with the shortest makes
/// the next transition.
struct Network {
  std::vector<Automaton> automata;
  /// An edge that uses none of these channels has the priority 0.
  std::vector<ChannelPriority> channel_priorities;
  /// The functions that the reader has called to compute a constant. The code holds the results of
  /// those calls, and not the calls.
  std::set<std::size_t> folded_functions;
  /// Gives the global variables their initial values.
  Block init;
  /// Runs once, after all variables have their initial values.
  Block setup;
  /// These two blocks run in every transition, before the first update of its edges and after the
  /// last.
  Block before_update;
  Block after_update;

  [[nodiscard]] bool has_priorities() const;
};

/// Calls `visit` on each block except `Network::init`. `AnyNetwork` is `Network`, with or without
/// `const`.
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

/// Calls `visit` on the guard, the channels and the weights of an edge, but not on its updates.
void for_each_label(const Edge& edge, const std::function<void(const Expr&)>& visit);

/// Calls `visit` on the invariant and the exit rate of a location, but not on the rates of clocks.
void for_each_label(const Location& location, const std::function<void(const Expr&)>& visit);

/// Calls `visit` on those labels of all edges and locations.
void for_each_label(const Network& network, const std::function<void(const Expr&)>& visit);

}  // namespace sosie
