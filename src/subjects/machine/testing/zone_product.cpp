// The edges of the zone graph for timed ioco checking. An edge is an input, at once or after a
// delay, or the expiry of a set of deadlines; the zone is split by which deadlines expire first.
// The model is determinised on the fly: each reaction of the mutant keeps the model's positions
// that give the same outputs, and is a violation if none does.

#include "subjects/machine/testing/zone_product.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sosie::machines {

ZoneProduct::ZoneProduct(const Machine& model, const Machine& mutant, std::vector<Label> inputs,
                         Alphabet& alphabet, const lts::Budget& budget, bool keeps_twin_only)
    : model_(model, alphabet),
      mutant_(mutant, alphabet),
      inputs_(std::move(inputs)),
      budget_(budget),
      keeps_twin_only_(keeps_twin_only) {}

void ZoneProduct::add_edge(Edge edge, const ZoneDynamics::Reaction& actual,
                           const Reactions& allowed) {
  std::set<ZoneDynamics::Position> followers;
  for (const auto& [outputs, position] : allowed) {
    if (outputs == actual.outputs) {
      followers.insert(position);
    }
  }
  if (keeps_twin_only_ && followers.contains(actual.position)) {
    followers = {actual.position};
  }
  const auto append = [&](ZoneDynamics& dynamics, StateVector position) {
    const ZoneDynamics::Position cells = dynamics.renumbered(position, edge.origins);
    edge.target.push_back(static_cast<Cell>(cells.size()));
    edge.target.insert(edge.target.end(), cells.begin(), cells.end());
  };
  edge.outputs = actual.outputs;
  edge.is_violation = followers.empty();
  if (!edge.is_violation) {
    append(mutant_, actual.position);
  }
  for (const ZoneDynamics::Position& position : followers) {
    append(model_, position);
  }
  edges_.push_back(std::move(edge));
}

template <typename Step>
void ZoneProduct::add_edges(Edge edge, const Step& step) {
  steps_ += expected_.size();
  budget_.allow(steps_, 2, "steps between deadlines");
  Reactions allowed;
  try {
    for (const StateVector position : expected_) {
      std::ranges::move(step(model_, position), std::back_inserter(allowed));
    }
  } catch (const InputError& fault) {
    limit_ = "in the model, " + fault.cause();
    return;
  }
  Reactions actual;
  try {
    actual = step(mutant_, actual_);
  } catch (const Unbounded& limit) {
    limit_ = limit.cause();
    return;
  } catch (const InputError&) {
    edge.is_violation = true;
    edges_.push_back(std::move(edge));
    return;
  }
  for (const ZoneDynamics::Reaction& reaction : actual) {
    add_edge(edge, reaction, allowed);
  }
}

void ZoneProduct::add_inputs(const Zone& zone) {
  for (const Label input : inputs_) {
    if (std::ranges::none_of(expected_, [&](StateVector position) {
          return model_.has_deferred_enough(position, input);
        })) {
      add_edges({.kind = Edge::Kind::input, .input = input, .when = zone},
                [&](ZoneDynamics& dynamics, StateVector position) {
                  return dynamics.take(position, input);
                });
    } else {
      has_skipped_inputs_ = true;
    }
  }
  Zone later = zone;
  later.let_time_pass(1);
  const std::size_t immediate = zone.includes(later) ? 0 : edges_.size();
  for (std::size_t at = 0; at < immediate; ++at) {
    Edge delayed = edges_[at];
    delayed.is_delayed = true;
    delayed.when = later;
    edges_.push_back(std::move(delayed));
  }
}

void ZoneProduct::add_timeouts(const Zone& when, std::vector<bool>& is_due) {
  const std::size_t next = is_due.size();
  if (when.is_empty()) {
    return;
  }
  if (next == when.deadlines()) {
    if (std::ranges::count(is_due, true) > 0) {
      add_timeout(when, is_due);
    }
    return;
  }
  for (const bool fires : {false, true}) {
    Zone narrower = when;
    if (fires) {
      narrower.require_at_most(next, 0);
    } else {
      narrower.require_at_least(next, 1);
    }
    is_due.push_back(fires);
    add_timeouts(narrower, is_due);
    is_due.pop_back();
  }
}

void ZoneProduct::add_timeout(const Zone& when, const std::vector<bool>& is_due) {
  if (mutant_.has_due_timer(actual_, is_due)) {
    add_edges({.kind = Edge::Kind::timeout, .is_delayed = true, .when = when},
              [&](ZoneDynamics& dynamics, StateVector position) {
                return dynamics.time_out(position, is_due);
              });
    return;
  }
  add_edges({.kind = Edge::Kind::expiry, .is_delayed = true, .when = when},
            [&](ZoneDynamics& dynamics, StateVector position) {
              return dynamics.has_due_timer(position, is_due)
                         ? Reactions{}
                         : Reactions{{{}, {position.begin(), position.end()}}};
            });
}

std::vector<ZoneProduct::Edge> ZoneProduct::edges_from(StateVector location, const Zone& zone) {
  edges_.clear();
  if (location.empty()) {
    expected_ = {unstarted};
    add_edges({},
              [](ZoneDynamics& dynamics, StateVector /*position*/) { return dynamics.start(); });
    return std::exchange(edges_, {});
  }
  actual_ = location.subspan(1, location[0]);
  expected_.clear();
  for (std::size_t at = 1 + location[0]; at < location.size(); at += 1 + location[at]) {
    expected_.push_back(location.subspan(at + 1, location[at]));
  }
  add_inputs(zone);
  Zone until_next = zone;
  until_next.let_time_pass(0);
  std::vector<bool> is_due;
  add_timeouts(until_next, is_due);
  return std::exchange(edges_, {});
}

}  // namespace sosie::machines
