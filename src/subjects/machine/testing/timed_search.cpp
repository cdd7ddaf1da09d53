// Timed ioco checking by forward reachability on zones, as for timed automata. A node pairs a
// location of the product of mutant and model with a zone of the times left on their timers, and is
// dropped if a known zone of that location includes its own. A cheaper search that ignores the
// times runs first; if it finds no violation, there is none.
//
// The time left on a timer never exceeds its delay, so there are finitely many zones without any
// extrapolation, and each of their points is reachable. A trace with concrete times is therefore
// found by going backwards from any point of the last zone.

#include "subjects/machine/testing/timed_search.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "subjects/machine/testing/lazy_specification.hpp"
#include "subjects/machine/testing/zone_product.hpp"

namespace sosie::machines {
namespace {

using Edge = ZoneProduct::Edge;

/// Picks a round time near the middle of the interval, so that a program's own clock need not be
/// exact.
Milliseconds time_within(Milliseconds least, Milliseconds most) {
  const Milliseconds middle = least + (most - least) / 2;
  Milliseconds unit = 1;
  while (unit * 10 <= (most - least) / 2) {
    unit *= 10;
  }
  return (middle + unit / 2) / unit * unit;
}

/// The times that are left when an edge is taken, given those that are left after it.
std::vector<Milliseconds> point_at(const Edge& edge, const std::vector<Milliseconds>& after) {
  Zone zone = edge.when;
  const auto fix = [&](std::size_t deadline, Milliseconds time) {
    zone.require_at_least(deadline, time);
    zone.require_at_most(deadline, time);
  };
  for (std::size_t at = 0; at < after.size(); ++at) {
    if (const std::optional<std::size_t> kept = edge.origins[at].kept) {
      fix(*kept, after[at]);
    }
  }
  std::vector<Milliseconds> point(zone.deadlines());
  for (std::size_t at = 0; at < point.size(); ++at) {
    point[at] = time_within(zone.least(at), zone.most(at));
    fix(at, point[at]);
  }
  return point;
}

/// Returns a delay after which some point of the zone becomes `point`.
Milliseconds delay_until(const std::vector<Milliseconds>& point, const Zone& zone) {
  Milliseconds least = 0;
  Milliseconds most = zone.most(0) - point[0];
  for (std::size_t at = 0; at < point.size(); ++at) {
    least = std::max(least, zone.least(at) - point[at]);
    most = std::min(most, zone.most(at) - point[at]);
  }
  return time_within(least, most);
}

/// Returns the model's inputs, and then those of the mutant that the model does not use as events
/// of its own.
std::vector<Label> inputs_of_both(const Machine& model, const Machine& mutant) {
  std::set<Label> known(model.inputs.begin(), model.inputs.end());
  for (const Vertex& vertex : model.vertices) {
    for (const Transition& transition : vertex.transitions) {
      known.insert(transition.events.begin(), transition.events.end());
    }
  }
  for_each_action(model, [&](const Action& action) { known.insert(action.label); });
  std::vector<Label> inputs = model.inputs;
  std::ranges::copy_if(mutant.inputs, std::back_inserter(inputs),
                       [&](Label input) { return !known.contains(input); });
  return inputs;
}

class ZoneSearch {
 public:
  /// `untimed` lets timers fire in any order. It has only one zone for each location, and misses no
  /// violation, but may find a spurious one.
  enum class Precision : std::uint8_t { untimed, exact };

  ZoneSearch(const Machine& model, const Machine& mutant, Alphabet& alphabet,
             const lts::Budget& budget, Precision precision)
      : product_(model, mutant, inputs_of_both(model, mutant), alphabet, budget,
                 /*keeps_twin_only=*/precision == Precision::untimed),
        alphabet_(alphabet),
        budget_(budget),
        tick_(model.tick),
        is_exact_(precision == Precision::exact) {}

  /// Searches breadth first, and returns false if it has finished without finding a violation.
  bool may_differ() {
    try {
      reach({}, {});
      for (std::size_t at = 0; at < nodes_.size() && !violation_; ++at) {
        visit(at);
        limit_ = product_.limit();
        if (!is_exact_ && !limit_.empty()) {
          break;
        }
      }
    } catch (const lts::LimitReached& limit) {
      limit_ = limit.cause();
    } catch (const std::bad_alloc&) {
      nodes_ = std::vector<Node>();
      limit_ = out_of_memory;
    }
    return violation_ || !limit_.empty();
  }

  [[nodiscard]] bool has_violation() const { return violation_.has_value(); }
  /// Returns why the search is incomplete, or an empty text if it is complete.
  [[nodiscard]] std::string limit() const {
    return limit_.empty() && product_.has_skipped_inputs()
               ? "deferred events can queue without end, and only queues with at most one repeat "
                 "were tried"
               : limit_;
  }

  /// Returns the mutant's trace up to the violation that an exact search has found.
  Trace trace_to_violation() {
    Trace trace;
    Milliseconds elapsed = 0;
    for (const auto& [delay, edge] : timed_path()) {
      elapsed += delay;
      if (edge.kind == Edge::Kind::input) {
        if (elapsed > 0) {
          trace.push_back(alphabet_.wait(elapsed));
        }
        trace.push_back(edge.input);
      } else if (edge.kind == Edge::Kind::timeout) {
        for (; elapsed > 0; elapsed -= std::min(elapsed, tick_)) {
          trace.push_back(alphabet_.delay(std::min(elapsed, tick_)));
        }
      }
      elapsed = edge.kind == Edge::Kind::expiry ? elapsed : 0;
      trace.insert(trace.end(), edge.outputs.begin(), edge.outputs.end());
    }
    return trace;
  }

 private:
  /// Identifies an edge by its source node and its index among the edges from there.
  struct Arrival {
    std::size_t source = 0;
    std::size_t edge = 0;
  };

  struct Node {
    Arrival arrival = {};
    Zone zone = Zone();
    std::uint32_t location = 0;
  };

  std::vector<Edge> edges_from(std::size_t node) {
    return product_.edges_from(locations_[nodes_[node].location], nodes_[node].zone);
  }

  void visit(std::size_t node) {
    const std::vector<Edge> edges = edges_from(node);
    for (std::size_t at = 0; at < edges.size(); ++at) {
      const Edge& edge = edges[at];
      if (edge.is_violation) {
        violation_ = {node, at};
        return;
      }
      reach(
          edge.target,
          {{node, at}, is_exact_ ? edge.when.after_step(edge.origins) : Zone(edge.origins.size())});
    }
  }

  void reach(const ZoneProduct::Location& location, Node node) {
    node.location = locations_.add(location);
    widest_.resize(locations_.size());
    std::vector<std::size_t>& widest = widest_[node.location];
    comparisons_ += widest.size();
    budget_.allow(comparisons_, 50, "comparisons of zones");
    if (std::ranges::any_of(
            widest, [&](std::size_t known) { return nodes_[known].zone.includes(node.zone); })) {
      return;
    }
    std::erase_if(widest,
                  [&](std::size_t known) { return node.zone.includes(nodes_[known].zone); });
    widest.push_back(nodes_.size());
    bounds_ += (node.zone.deadlines() + 1) * (node.zone.deadlines() + 1);
    budget_.allow(locations_.items() + 2 * bounds_, 10, "numbers in its zones");
    nodes_.push_back(std::move(node));
  }

  /// Returns the path to the violation, each edge with the time that passes before it.
  std::vector<std::pair<Milliseconds, Edge>> timed_path() {
    product_.lift_budget();
    std::vector<std::pair<Milliseconds, Edge>> path;
    std::vector<Milliseconds> point;
    for (Arrival arrival = violation_.value_or(Arrival{});;
         arrival = nodes_[arrival.source].arrival) {
      Edge edge = std::move(edges_from(arrival.source)[arrival.edge]);
      point = point_at(edge, point);
      const Milliseconds delay =
          edge.is_delayed ? delay_until(point, nodes_[arrival.source].zone) : 0;
      for (Milliseconds& left : point) {
        left += delay;
      }
      path.emplace_back(delay, std::move(edge));
      if (arrival.source == 0) {
        break;
      }
    }
    std::ranges::reverse(path);
    return path;
  }

  ZoneProduct product_;
  Alphabet& alphabet_;
  lts::Budget budget_;
  Milliseconds tick_;
  bool is_exact_;
  lts::SequenceTable<Cell> locations_;
  std::vector<Node> nodes_;
  /// For each location, the nodes whose zones lie in no other.
  std::vector<std::vector<std::size_t>> widest_;
  std::size_t comparisons_ = 0;
  std::size_t bounds_ = 0;
  std::optional<Arrival> violation_;
  std::string limit_;
};

/// Runs both machines along a trace with concrete times, up to the first observation that the
/// mutant may show and the model may not.
Difference difference_along(const Trace& trace, Implementation& model, Implementation& mutant,
                            Alphabet& alphabet) {
  LazySpecification allowed(model, alphabet);
  LazySpecification shown(mutant, alphabet);
  lts::State expected = allowed.initial();
  lts::State actual = shown.initial();
  Trace witness;
  for (std::size_t at = 0; expected != lts::no_state && actual != lts::no_state; ++at) {
    if (allowed.is_unexplored(expected)) {
      return {.limit = "the model has a fault after " + describe(witness, alphabet)};
    }
    for (const Label label : shown.observations(actual)) {
      if (allowed.after(expected, label) == lts::no_state) {
        witness.push_back(label);
        return {witness};
      }
    }
    if (at == trace.size()) {
      break;
    }
    witness.push_back(trace[at]);
    expected = allowed.after(expected, trace[at]);
    actual = shown.after(actual, trace[at]);
  }
  return {.limit = "it has another timeout, which a step of --tick hides"};
}

}  // namespace

bool may_differ_beyond_graph(const Machine& model, const Machine& mutant) {
  const auto has_timers_or_defers = [](const Machine& machine) {
    bool has_any = std::ranges::any_of(
        machine.vertices, [](const Vertex& vertex) { return !vertex.deferred.empty(); });
    for_each_action(machine, [&](const Action& action) { has_any |= action.delay > 0; });
    return has_any;
  };
  return has_timers_or_defers(model) || has_timers_or_defers(mutant) ||
         inputs_of_both(model, mutant).size() > model.inputs.size();
}

Difference timed_difference(const StateSpace& model, Implementation& mutant, Alphabet& alphabet,
                            const lts::Budget& budget, bool is_brief) {
  const lts::Budget brief{
      std::min(budget.max_states, 100'000 + 10 * std::ssize(model.graph().transitions())),
      budget.interrupt};
  if (ZoneSearch untimed(model.machine(), mutant.machine(), alphabet, brief,
                         ZoneSearch::Precision::untimed);
      !untimed.may_differ()) {
    return {.limit = untimed.limit()};
  }
  ZoneSearch search(model.machine(), mutant.machine(), alphabet, is_brief ? brief : budget,
                    ZoneSearch::Precision::exact);
  if (!search.may_differ() || !search.has_violation()) {
    return {.limit = search.limit()};
  }
  try {
    Implementation original(model.machine(), alphabet, budget, &model);
    return difference_along(search.trace_to_violation(), original, mutant, alphabet);
  } catch (const InputError& limit) {
    return {.limit = limit.cause()};
  }
}

}  // namespace sosie::machines
