// Runs a test on a model by a breadth-first search of their synchronous product. The search covers
// all nondeterministic choices of the model, so it finds a failure if any run can fail, and stops
// at the first one.

#include "subjects/machine/testing/model_test_runner.hpp"

#include <algorithm>
#include <array>

namespace sosie::machines {

using lts::State;

std::optional<TestVerdict> ModelTestRunner::run(const TestGraph& test) {
  visits_.clear();
  seen_.clear();
  limit_.clear();
  verdict_ = TestVerdict::inconclusive;
  end_ = 0;
  try {
    visits_.push_back({lts::internal, 0, 0, implementation_.initial()});
    for (State at = 0; at < visits_.size() && verdict_ != TestVerdict::fail; ++at) {
      advance(test, at);
    }
  } catch (const lts::LimitReached& limit) {
    limit_ = limit.cause();
  } catch (const Unbounded& limit) {
    limit_ = limit.cause();
  }
  return limit_.empty() ? std::optional(verdict_) : std::nullopt;
}

void ModelTestRunner::conclude(TestVerdict verdict, State at) {
  if (verdict != TestVerdict::inconclusive || verdict_ == TestVerdict::inconclusive) {
    verdict_ = verdict;
    end_ = at;
  }
}

void ModelTestRunner::advance(const TestGraph& test, State at) {
  const Visit visit = visits_[at];
  if (visit.node == lts::no_state) {
    conclude(TestVerdict::fail, at);
    return;
  }
  const TestGraph::Node& node = test.nodes[visit.node];
  if (node.verdict) {
    conclude(*node.verdict, at);
    return;
  }
  const State waited =
      node.wait > 0 ? implementation_.after_wait(visit.state, node.wait) : lts::no_state;
  const bool observes =
      node.wait > 0 ? waited == lts::no_state : !node.input || implementation_.is_busy(visit.state);
  bool has_output = false;
  for (const auto& [label, target] : implementation_.own_moves(visit.state)) {
    has_output |= label != lts::internal;
    if (label == lts::internal || observes) {
      reach(test, {label, at, label == lts::internal ? visit.node : node.after(label), target});
    }
  }
  if (node.input && waited != lts::no_state) {
    reach(test, {node.input->label, at, node.input->target, waited});
  } else if (node.input && node.wait == 0) {
    for (const auto& [label, target] : implementation_.after(visit.state, node.input->label)) {
      reach(test, {label, at, node.input->target, target});
    }
  } else if (!node.input && !has_output && implementation_.is_quiescent(visit.state)) {
    reach(test, {quiescence_, at, node.after(quiescence_), visit.state});
  }
}

void ModelTestRunner::reach(const TestGraph& test, const Visit& visit) {
  // Most runs follow one path of the test, so repeated pairs are looked for only once there are
  // more visits than nodes.
  if (visits_.size() > test.nodes.size()) {
    if (const State known = seen_.size(); seen_.add(std::array{visit.node, visit.state}) < known) {
      return;
    }
    budget_.allow(seen_.size(), 1, "pairs of states");
  }
  visits_.push_back(visit);
}

TestOutcome ModelTestRunner::outcome(const TestGraph& test) const {
  if (!limit_.empty()) {
    return {.verdict = TestVerdict::inconclusive, .came = limit_};
  }
  TestOutcome made{verdict_};
  State before_last = 0;
  for (State at = end_; at != 0; at = visits_[at].source) {
    if (visits_[at].label != lts::internal) {
      before_last = made.trace.empty() ? visits_[at].source : before_last;
      made.trace.push_back(visits_[at].label);
    }
  }
  std::ranges::reverse(made.trace);
  if (verdict_ == TestVerdict::fail) {
    made.expected = test.expected_at(visits_[before_last].node, alphabet_);
    made.came = made.trace.empty() ? "nothing yet" : alphabet_.text(made.trace.back());
    made.trace.resize(std::max<std::size_t>(made.trace.size(), 1) - 1);
  } else if (verdict_ == TestVerdict::inconclusive) {
    made.came = "no way leads to a pass";
  }
  return made;
}

}  // namespace sosie::machines
