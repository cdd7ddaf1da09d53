// Merges tests into one system: the subset construction determinises their union, and strong
// bisimulation then minimises it. Each set holds the states that one trace leads to in all tests,
// so a set whose members all come from one test shows a trace that only this test has.

#include "lts/merge.hpp"

#include "lts/reduce.hpp"
#include "lts/subsets.hpp"
#include "lts/verdicts.hpp"

namespace sosie::lts {

Graph without_failures(const Graph& test, const Labels& labels) {
  const auto fails = [&](State state) {
    const Transitions steps = test.from(state);
    return steps.size() == 1 && labels[steps.front().label] == fail_text;
  };
  Graph rest;
  rest.start = test.start;
  for (State state = 0; state < test.size(); ++state) {
    for (const auto& [label, target] : test.from(state)) {
      if (!fails(target)) {
        rest.add(label, target);
      }
    }
    rest.close_state();
  }
  return reachable_part(std::move(rest));
}

Merger merge(const std::vector<Graph>& tests, const std::set<Label>& verdicts,
             const Budget& budget) {
  Graph all;
  std::vector<State> starts;
  std::vector<State> ends;
  for (const Graph& test : tests) {
    starts.push_back(all.append(test));
    ends.push_back(all.size());
  }
  const auto test_of = [&](State state) {
    return static_cast<std::size_t>(std::ranges::upper_bound(ends, state) - ends.begin());
  };

  Subsets subsets(all, Steps::visible, budget);
  Graph shared;
  shared.start = subsets.set_of(starts);
  std::vector<bool> adds_a_trace(tests.size());
  while (shared.size() < subsets.size()) {
    for (const auto& [label, target] : subsets.successors(shared.size())) {
      shared.add(label, target);
      const std::span<const State> members = subsets.members(target);
      if (!verdicts.contains(label) && test_of(members.front()) == test_of(members.back())) {
        adds_a_trace[test_of(members.front())] = true;
      }
    }
    shared.close_state();
    budget.allow(shared.transitions().size(), 10, "transitions");
  }
  const std::size_t states = shared.size();
  const std::size_t transitions = shared.transitions().size();
  return {reduced(std::move(shared), Equivalence::strong, budget), states, transitions,
          adds_a_trace};
}

}  // namespace sosie::lts
