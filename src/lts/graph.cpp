// Graphs in compressed sparse row form: one array holds all transitions, sorted by source, label
// and target, and another says where those of each state begin. Transitions that come in any order
// are grouped by a counting sort, and so are the predecessors. Exploration is breadth first.

#include "lts/graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::lts {

void Graph::reserve(std::size_t states, std::size_t transitions) {
  begins_.reserve(states + 1);
  transitions_.reserve(transitions);
}

void Graph::close_state() {
  const auto first = transitions_.begin() + begins_.back();
  std::sort(first, transitions_.end());
  transitions_.erase(std::unique(first, transitions_.end()), transitions_.end());
  if (std::max(transitions_.size(), begins_.size()) > limits::lts_size) {
    throw InputError(fmt::format("a system may have at most {} states and transitions",
                                 with_commas(limits::lts_size)));
  }
  begins_.push_back(static_cast<std::uint32_t>(transitions_.size()));
}

State Graph::append(const Graph& other) {
  const State offset = size();
  for (State state = 0; state < other.size(); ++state) {
    for (const auto& [label, target] : other.from(state)) {
      add(label, offset + target);
    }
    close_state();
  }
  return offset + other.start;
}

void GraphBuilder::reserve(std::size_t transitions) {
  sources_.reserve(transitions);
  transitions_.reserve(transitions);
}

/// Renumbers the states if most numbers are unused, and returns the number of states.
State GraphBuilder::close_gaps(State& start) {
  State greatest = start;
  for (std::size_t at = 0; at < sources_.size(); ++at) {
    greatest = std::max({greatest, sources_[at], transitions_[at].target});
  }
  constexpr std::size_t few_states = 100'000;
  if (greatest <= 2 * sources_.size() + few_states) {
    return greatest + 1;
  }
  std::vector<State> used = sources_;
  std::ranges::transform(transitions_, std::back_inserter(used), &Transition::target);
  used.push_back(start);
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  const auto renumber = [&](State& state) {
    state = static_cast<State>(std::ranges::lower_bound(used, state) - used.begin());
  };
  std::ranges::for_each(sources_, renumber);
  std::ranges::for_each(transitions_, renumber, &Transition::target);
  renumber(start);
  return static_cast<State>(used.size());
}

Graph GraphBuilder::finish(State start) {
  std::vector<std::uint32_t> ends(close_gaps(start));
  for (const State source : sources_) {
    ++ends[source];
  }
  if (std::ranges::is_sorted(sources_)) {
    std::inclusive_scan(ends.begin(), ends.end(), ends.begin());
  } else {
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
    std::vector<Transition> by_source(transitions_.size());
    for (std::size_t at = 0; at < sources_.size(); ++at) {
      by_source[ends[sources_[at]]++] = transitions_[at];
    }
    transitions_ = std::move(by_source);
  }
  sources_ = std::vector<State>();

  // Repeated transitions are removed in place, since a copy would double the memory.
  Graph graph;
  graph.start = start;
  graph.begins_.reserve(ends.size() + 1);
  auto next = transitions_.begin();
  auto kept = transitions_.begin();
  for (const std::uint32_t end : ends) {
    const auto last = transitions_.begin() + end;
    std::sort(next, last);
    const auto distinct_end = std::unique(next, last);
    kept = kept == next ? distinct_end : std::copy(next, distinct_end, kept);
    next = last;
    graph.begins_.push_back(static_cast<std::uint32_t>(kept - transitions_.begin()));
  }
  transitions_.erase(kept, transitions_.end());
  graph.transitions_ = std::move(transitions_);
  return graph;
}

namespace {

Graph explored_into(Graph graph, System& system, const Budget& budget) {
  std::vector<State> found;
  std::vector<State> numbers;
  const auto number_of = [&](State state) {
    if (state >= numbers.size()) {
      numbers.resize(state + std::size_t{1}, no_state);
    }
    if (numbers[state] == no_state) {
      numbers[state] = static_cast<State>(found.size());
      found.push_back(state);
    }
    return numbers[state];
  };
  number_of(system.initial());
  while (graph.size() < found.size()) {
    for (const auto& [label, target] : system.successors(found[graph.size()])) {
      graph.add(label, number_of(target));
    }
    graph.close_state();
    budget.allow(found.size(), 1, "states");
    budget.allow(graph.transitions().size(), 10, "transitions");
  }
  return graph;
}

}  // namespace

Graph explored(System& system, const Budget& budget) {
  return explored_into({}, system, budget);
}

Graph reachable_part(Graph graph) {
  Graph part;
  part.reserve(graph.size(), graph.transitions().size());
  return explored_into(std::move(part), graph, {.max_states = limits::lts_size});
}

std::vector<Label> labels_in(const Graph& graph) {
  std::vector<bool> is_used;
  std::vector<Label> labels;
  for (const auto& [label, target] : graph.transitions()) {
    is_used.resize(std::max<std::size_t>(is_used.size(), label + 1));
    if (!is_used[label]) {
      is_used[label] = true;
      labels.push_back(label);
    }
  }
  std::ranges::sort(labels);
  return labels;
}

Predecessors::Predecessors(const Graph& graph, Of kind) : begins_(graph.size() + std::size_t{1}) {
  const auto counts = [kind](Label label) {
    return kind == Of::all || (label == internal) == (kind == Of::internal_steps);
  };
  for (const auto& [label, target] : graph.transitions()) {
    begins_[target] += counts(label) ? 1U : 0U;
  }
  std::inclusive_scan(begins_.begin(), begins_.end(), begins_.begin());
  sources_.resize(begins_.back());
  for (State source = graph.size(); source-- > 0;) {
    for (const auto& [label, target] : graph.from(source)) {
      if (counts(label)) {
        sources_[--begins_[target]] = source;
      }
    }
  }
}

}  // namespace sosie::lts
