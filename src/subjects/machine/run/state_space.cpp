// Explicit-state exploration of a machine, breadth first, with its state vectors interned in a hash
// table. Each step is stored with its footprint, so that mutants can reuse the steps that their
// changes do not affect. If the exploration is complete, what no step has covered is unreachable.

#include "subjects/machine/run/state_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.hpp"

namespace sosie::machines {
namespace {

constexpr std::int64_t steps_for_each_state = 10;
constexpr std::size_t most_warnings = 20;

}  // namespace

StateSpace::StateSpace(const Machine& machine, Alphabet& alphabet, const Exploration& options) try
    : machine_(machine) {
  const std::unique_ptr<Dynamics> dynamics = Dynamics::of(machine, alphabet, &coverage_);
  for (const Label input : dynamics->inputs()) {
    is_input_.resize(std::max<std::size_t>(is_input_.size(), input + 1));
    is_input_[input] = true;
  }
  const std::int64_t most = options.budget.max_states;
  try {
    dynamics->own_moves(unstarted, moves_);
    state_vectors_.add(moves_.size() == 1 ? moves_.target(0) : unstarted);
    while (explored_ < state_vectors_.size() && state_vectors_.size() <= most &&
           std::ssize(step_footprints_) <= steps_for_each_state * most &&
           std::cmp_less_equal(state_vectors_.items(), cells_for_each_state * most)) {
      options.budget.poll();
      explore(explored_, *dynamics, options.swallows);
      ++explored_;
    }
  } catch (const InputError& fault) {
    Trace trace = trace_to(explored_);
    trace.push_back(current_input_);
    std::erase(trace, lts::internal);
    throw fault.with_note(trace.empty() ? "this happens before any input"
                                        : "this happens after " + describe(trace, alphabet));
  }
  while (graph_.size() < state_vectors_.size()) {
    graph_.close_state();
  }
} catch (const std::bad_alloc&) {
  // The members have been destroyed at this point, which frees memory for the message.
  throw too_large_for_memory(machine);
}

std::uint32_t StateSpace::note_moves() {
  const std::array bits = {moves_.footprint.states, moves_.footprint.events};
  const std::uint32_t footprint_number = footprint_numbers_.add(bits);
  if (footprint_number == footprints_.size()) {
    footprints_.push_back(moves_.footprint);
  }
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    steps_.push_back(
        {{moves_.label(move), state_vectors_.add(moves_.target(move))}, footprint_number});
  }
  return footprint_number;
}

void StateSpace::explore(lts::State state, Dynamics& dynamics, bool swallows) {
  current_.assign(state_vectors_[state].begin(), state_vectors_[state].end());
  steps_.clear();
  current_input_ = lts::internal;
  dynamics.own_moves(current_, moves_);
  own_footprints_.push_back(note_moves());
  if (!current_.empty() && !is_busy(current_)) {
    for (const Label input : dynamics.inputs()) {
      // Offering a deferred input again would give infinitely many states.
      if (dynamics.has_deferred(current_, input)) {
        continue;
      }
      current_input_ = input;
      dynamics.take(current_, input, moves_);
      if (moves_.size() > 0) {
        note_moves();
      } else if (swallows) {
        steps_.push_back({{input, state}, note_moves()});
      }
    }
  }
  std::ranges::sort(steps_);
  steps_.erase(std::ranges::unique(steps_).begin(), steps_.end());
  for (const auto& [step, footprint_number] : steps_) {
    graph_.add(step.label, step.target);
    step_footprints_.push_back(footprint_number);
  }
  graph_.close_state();
}

Trace StateSpace::trace_to(lts::State state) const {
  // The search is breadth first, so the first step into a state lies on a shortest path to it.
  std::vector<lts::Transition> arrivals(state + 1, {lts::internal, lts::no_state});
  for (lts::State source = 0; source < std::min(state, graph_.size()); ++source) {
    for (const auto& [label, target] : graph_.from(source)) {
      if (target <= state && arrivals[target].target == lts::no_state) {
        arrivals[target] = {label, source};
      }
    }
  }
  Trace trace;
  for (lts::State at = state; at != 0; at = arrivals[at].target) {
    trace.push_back(arrivals[at].label);
  }
  std::ranges::reverse(trace);
  return trace;
}

std::vector<Diagnostic> StateSpace::unreached() const {
  std::vector<std::pair<Span, std::string>> missed;
  for (VertexId id = 0; is_whole() && id < machine_.vertices.size(); ++id) {
    const Vertex& vertex = machine_.vertices[id];
    if (!coverage_.states[id]) {
      if (!vertex.is_history() && !vertex.name.empty() && coverage_.states[vertex.parent]) {
        missed.emplace_back(vertex.span, fmt::format("`{}` cannot be reached", vertex.name));
      }
      continue;
    }
    for (const Transition& transition : vertex.transitions) {
      if (transition.joined.empty() && !coverage_.transitions.contains(&transition)) {
        missed.emplace_back(transition.span,
                            fmt::format("this transition from `{}` never fires", vertex.name));
      }
    }
  }
  for (std::size_t at = 0; is_whole() && at < machine_.rules.size(); ++at) {
    if (const Name& name = machine_.rules[at].name; !coverage_.rules[at]) {
      missed.emplace_back(name.span, fmt::format("this action `{}` is never taken", name.text));
    }
  }
  std::vector<Diagnostic> all;
  for (std::size_t at = 0; at < std::min(missed.size(), most_warnings); ++at) {
    all.push_back(located(missed[at].first, missed[at].second));
  }
  if (missed.size() > most_warnings) {
    all.push_back(warning_in({machine_.source->name}, fmt::format("{} more parts cannot be reached",
                                                                  missed.size() - most_warnings)));
  }
  return all;
}

lts::LimitReached too_large_for_memory(const Machine& machine) {
  return lts::LimitReached(
      fmt::format("{} is too large: its states do not fit into the memory", machine.source->name),
      "bound its variables");
}

const lts::Graph& whole_graph(const StateSpace& state_space, const lts::Budget& budget) {
  if (!state_space.is_whole()) {
    throw lts::LimitReached(
        fmt::format("{} is too large: stopped after {}", state_space.machine().source->name,
                    counted(state_space.explored(), "state")),
        fmt::format("bound its variables, or raise --max-states, which is now {}",
                    with_commas(budget.max_states)));
  }
  return state_space.graph();
}

}  // namespace sosie::machines
