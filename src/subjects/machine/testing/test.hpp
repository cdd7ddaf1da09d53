#pragma once

#include "lts/graph.hpp"
#include "subjects/machine/testing/lazy_specification.hpp"
#include "subjects/machine/testing/specification.hpp"

namespace sosie::machines {

enum class TestVerdict : std::uint8_t { pass, fail, inconclusive };

std::string_view name_of(TestVerdict verdict);

/// It begins at its first node.
struct TestGraph {
  /// It has a verdict, or gives its input, or else observes. What it does not expect is a failure.
  struct Node {
    std::optional<TestVerdict> verdict = {};
    std::optional<lts::Transition> input = {};
    /// With the passing of time, and quiescence. Beside an input, those that may come before it.
    std::vector<lts::Transition> outputs = {};
    /// For all other observations.
    lts::State otherwise = lts::no_state;
    /// The time that passes, if its input is a wait.
    Milliseconds wait = 0;

    /// `lts::no_state` for a failure.
    [[nodiscard]] lts::State after(Label observed) const;
    bool operator==(const Node&) const = default;
  };

  std::string name;
  std::vector<Node> nodes;

  /// The labels of a shortest way to a pass; empty if there is none.
  [[nodiscard]] Trace main_trace() const;
  /// As "a", or "a or b".
  [[nodiscard]] std::string expected_at(lts::State node, const Alphabet& alphabet) const;
};

/// It follows a trace of the specification, observes once more, and then hears out the outputs that
/// must follow. Wherever the specification allows another way, that is inconclusive.
TestGraph test_along(const Trace& trace, const Specification& specification);
TestGraph test_along(const Trace& trace, LazySpecification& specification);

/// With an edge for each verdict, as in `obs pass`.
lts::Graph graph_of(const TestGraph& test, Alphabet& alphabet);

/// Of a deterministic graph with such edges, and with labels of the alphabet. It passes where it
/// just ends. Throws `InputError` if it leaves a choice of inputs.
TestGraph test_of(const lts::Graph& graph, const std::string& path, const Alphabet& alphabet);

/// Words on the first input of the test that is none of these.
std::optional<std::string> strange_input(const TestGraph& test, const std::vector<Label>& inputs,
                                         const Alphabet& alphabet);

}  // namespace sosie::machines
