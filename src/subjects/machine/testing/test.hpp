#pragma once

#include "lts/graph.hpp"
#include "subjects/machine/testing/lazy_specification.hpp"
#include "subjects/machine/testing/specification.hpp"

namespace sosie::machines {

enum class TestVerdict : std::uint8_t { pass, fail, inconclusive };

std::string_view name_of(TestVerdict verdict);

/// A test case as a graph, which begins at its first node.
struct TestGraph {
  /// A node has a verdict, or gives an input, or else observes. An observation that it does not
  /// expect is a failure.
  struct Node {
    std::optional<TestVerdict> verdict = {};
    std::optional<lts::Transition> input = {};
    /// The expected observations: outputs, delays and quiescence. In a node with an input, these
    /// may come before the input.
    std::vector<lts::Transition> outputs = {};
    /// The node that all other observations lead to.
    lts::State otherwise = lts::no_state;
    /// The time that passes, if its input is a wait.
    Milliseconds wait = 0;

    /// Returns the node after an observation, or `lts::no_state` if it is unexpected.
    [[nodiscard]] lts::State after(Label observed) const;
    bool operator==(const Node&) const = default;
  };

  std::string name;
  std::vector<Node> nodes;

  /// Returns the labels of a shortest path to a pass, which is empty if there is none.
  [[nodiscard]] Trace main_trace() const;
  /// Describes what a node expects, such as "a" or "a or b".
  [[nodiscard]] std::string expected_at(lts::State node, const Alphabet& alphabet) const;
};

/// Builds a test that follows a trace of the specification, observes once more, and then awaits the
/// outputs that must follow. Any other behaviour that the specification allows is inconclusive.
TestGraph test_along(const Trace& trace, const Specification& specification);
TestGraph test_along(const Trace& trace, LazySpecification& specification);

/// Returns the test as a transition system, with an edge such as `obs pass` for each verdict.
lts::Graph graph_of(const TestGraph& test, Alphabet& alphabet);

/// The inverse of `graph_of`, for a deterministic graph with labels of the alphabet. A state
/// without steps is a pass. Throws `InputError` if a state has several inputs.
TestGraph test_of(const lts::Graph& graph, const std::string& path, const Alphabet& alphabet);

/// Returns a message about the first input of the test that is not among `inputs`, if there is one.
std::optional<std::string> unknown_input(const TestGraph& test, const std::vector<Label>& inputs,
                                         const Alphabet& alphabet);

}  // namespace sosie::machines
