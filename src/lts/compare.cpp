// Equivalence checking by minimisation. The disjoint union of the two systems is reduced modulo
// bisimulation, so they are bisimilar exactly if their initial states end up as one state.
//
// Otherwise a breadth-first search over pairs of states looks for a label that only one side
// offers. On the determinised union, this decides trace equivalence and gives a shortest
// distinguishing trace. On the union itself, it explains why systems with the same traces are not
// bisimilar. Both searches skip the pairs of a state with itself, which cannot differ.

#include "lts/compare.hpp"

#include "lts/pair_search.hpp"
#include "lts/subsets.hpp"

namespace sosie::lts {
namespace {

using Pair = PairSearch::Pair;

std::optional<Label> label_beyond(Transitions steps, Transitions others) {
  for (const Transition& step : steps) {
    if (with_label(others, step.label).empty()) {
      return step.label;
    }
  }
  return std::nullopt;
}

/// Searches until one state of a pair has a label that the other lacks. For each label that they
/// share, it calls `follow` with the transitions of both.
template <typename Follow>
std::optional<Difference> search_pairs(System& system, PairSearch& search, Difference::Kind kind,
                                       const Follow& follow) {
  std::vector<Transition> first;
  while (search.advance()) {
    const Pair pair = search.current();
    if (pair[0] == pair[1]) {
      continue;
    }
    const Transitions short_lived = system.successors(pair[0]);
    first.assign(short_lived.begin(), short_lived.end());
    const Transitions second = system.successors(pair[1]);
    const std::optional<Label> of_first = label_beyond(first, second);
    if (const std::optional<Label> lone = of_first ? of_first : label_beyond(second, first)) {
      return Difference{kind, search.trace_with(*lone), of_first.has_value()};
    }
    for (Transitions rest = first; !rest.empty();) {
      const Transitions alike = with_label(rest, rest.front().label);
      follow(alike, with_label(second, rest.front().label));
      rest = rest.subspan(alike.size());
    }
  }
  return std::nullopt;
}

std::optional<Difference> trace_difference(Graph& both, const Pair& starts, Steps steps,
                                           const Budget& budget) {
  Subsets subsets(both, steps, budget);
  PairSearch search({subsets.set_of({starts[0]}), subsets.set_of({starts[1]})}, budget);
  return search_pairs(subsets, search, Difference::Kind::trace,
                      [&](Transitions one, Transitions other) {
                        search.reach(one[0].label, {one[0].target, other[0].target});
                      });
}

/// Follows each step that the other state cannot match exactly, paired with each of that state's
/// steps with the same label.
std::optional<Difference> choice_difference(Graph& both, const Pair& starts, const Budget& budget) {
  PairSearch search(starts, budget);
  std::size_t work = 0;
  return search_pairs(both, search, Difference::Kind::choice,
                      [&](Transitions ones, Transitions others) {
                        budget.allow(work += ones.size() * others.size(), 100, "steps");
                        for (const Transition& one : ones) {
                          const bool is_matched = std::ranges::binary_search(others, one);
                          for (const Transition& other : others) {
                            if (!is_matched || !std::ranges::binary_search(ones, other)) {
                              search.reach(one.label, {one.target, other.target});
                            }
                          }
                        }
                      });
}

/// Gives up at the limit, since the systems are known to differ and only the explanation is lost.
template <typename Search>
std::optional<Difference> within_limit(const Search& search) {
  try {
    return search();
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Difference> compare(Graph first, const Graph& second, Equivalence equivalence,
                                  const Budget& budget) {
  Pair starts = {first.start, first.append(second)};
  const Bisimulation kind = bisimulation_for(equivalence);
  Graph both = collapsed(std::move(first), kind, starts, budget);
  if (starts[0] == starts[1]) {
    return std::nullopt;
  }
  const auto by_traces = [&] {
    return trace_difference(both, starts,
                            kind == Bisimulation::strong ? Steps::all : Steps::visible, budget);
  };
  if (equivalence == Equivalence::trace || equivalence == Equivalence::strong_trace) {
    return by_traces();
  }
  if (std::optional<Difference> difference = within_limit(by_traces)) {
    return difference;
  }
  return within_limit([&] { return choice_difference(both, starts, budget); })
      .value_or(Difference{});
}

}  // namespace sosie::lts
