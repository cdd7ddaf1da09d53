// Turns a trace into an ioco test case, and converts tests to and from transition systems. The
// trace becomes the main path of the test. At each node, every other observation that the
// specification allows leads to the verdict inconclusive, and only one that it forbids fails. So no
// conforming implementation fails the test.

#include "subjects/machine/testing/test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "lts/verdicts.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using lts::State;

constexpr std::array verdict_texts = {lts::pass_text, lts::fail_text, lts::inconclusive_text};

/// `Oracle` is `Specification` or `LazySpecification`.
template <typename Oracle>
class TestMaker {
 public:
  explicit TestMaker(Oracle& specification)
      : specification_(specification), state_(specification.initial()) {}

  TestGraph along(const Trace& trace) {
    for (const Label label : trace) {
      follow(label);
    }
    // A model may give outputs for ever.
    constexpr int longest_tail = 100;
    std::vector<Label> allowed = observations(state_);
    for (int tail = 0;
         allowed.size() == 1 && (tail == 0 || (tail < longest_tail && must_output(state_)));
         ++tail) {
      follow(allowed[0]);
      // One more observation after an output shows that it was the last.
      const bool has_given_output = specification_.kind(allowed[0]) == LabelKind::output &&
                                    !specification_.is_unexplored(state_);
      allowed =
          has_given_output || must_output(state_) ? observations(state_) : std::vector<Label>{};
    }
    const auto last = static_cast<State>(test_.nodes.size());
    if (!allowed.empty()) {
      TestGraph::Node& node = test_.nodes.emplace_back();
      for (const Label label : allowed) {
        node.outputs.push_back({label, last + 1});
      }
    }
    test_.nodes.push_back({TestVerdict::pass});
    close_side_branches();
    return std::move(test_);
  }

 private:
  std::vector<Label> observations(State state) { return specification_.observations(state); }
  bool must_output(State state) { return specification_.must_output(state); }

  [[nodiscard]] const Alphabet& alphabet() const { return specification_.alphabet(); }

  /// Whether the observation may come before an input, which takes no time, or before the end of a
  /// wait.
  [[nodiscard]] bool may_come_first(Label observed, Milliseconds wait) const {
    const std::optional<Milliseconds> delay = delay_named(alphabet().name(observed));
    return delay ? wait > 0 && *delay <= wait : specification_.kind(observed) == LabelKind::output;
  }

  void follow(Label label) {
    const auto next = static_cast<State>(test_.nodes.size() + 1);
    TestGraph::Node& node = test_.nodes.emplace_back();
    const bool is_input = specification_.kind(label) == LabelKind::input;
    if (is_input) {
      node.input = {label, next};
      node.wait = wait_named(alphabet().text(label)).value_or(0);
    }
    for (const Label other : observations(state_)) {
      if (!is_input || may_come_first(other, node.wait)) {
        node.outputs.push_back({other, other == label ? next : lts::no_state});
      }
      if (!is_input && other != label && specification_.kind(other) == LabelKind::delay) {
        side_delays_.push_back({next - 1, other, specification_.after(state_, other)});
      }
    }
    state_ = specification_.after(state_, label);
  }

  /// Extends each side branch that begins with a delay by the output after it, since only that
  /// output shows the delay.
  void extend_side_delays() {
    for (const auto& [source, delay, state] : side_delays_) {
      if (must_output(state)) {
        std::ranges::find(test_.nodes[source].outputs, delay, &lts::Transition::label)->target =
            static_cast<State>(test_.nodes.size());
        TestGraph::Node& node = test_.nodes.emplace_back();
        for (const Label label : observations(state)) {
          node.outputs.push_back({label, lts::no_state});
        }
      }
    }
  }

  void close_side_branches() {
    extend_side_delays();
    const auto end = static_cast<State>(test_.nodes.size());
    bool has_any = false;
    for (TestGraph::Node& node : test_.nodes) {
      for (lts::Transition& step : node.outputs) {
        has_any |= step.target == lts::no_state;
        step.target = std::min(step.target, end);
      }
    }
    if (has_any) {
      test_.nodes.push_back({TestVerdict::inconclusive});
    }
  }

  struct SideDelay {
    State node;
    Label label;
    /// The state of the specification after the delay.
    State state;
  };

  Oracle& specification_;
  State state_;
  std::vector<SideDelay> side_delays_;
  TestGraph test_;
};

TestGraph::Node node_of(lts::Transitions steps, const std::string& path, const Alphabet& alphabet) {
  TestGraph::Node node;
  TestVerdict verdict = TestVerdict::pass;
  for (const lts::Transition& step : steps) {
    const std::string text = alphabet.text(step.label);
    if (const auto* const found = std::ranges::find(verdict_texts, text);
        found != verdict_texts.end()) {
      verdict = static_cast<TestVerdict>(found - verdict_texts.begin());
    } else if (text == lts::otherwise_text) {
      node.otherwise = step.target;
    } else if (alphabet.kind(step.label) != LabelKind::input) {
      node.outputs.push_back(step);
    } else if (!node.input) {
      node.input = step;
      node.wait = wait_named(text).value_or(0);
    } else {
      throw InputError::about_file(
          path, fmt::format("this is no test that can be run: one state offers both `{}` and `{}`",
                            alphabet.text(node.input->label), text));
    }
  }
  if (verdict == TestVerdict::fail ||
      (!node.input && node.outputs.empty() && node.otherwise == lts::no_state)) {
    return {verdict};
  }
  return node;
}

}  // namespace

std::string_view name_of(TestVerdict verdict) {
  constexpr std::array names = {"pass", "fail", "inconclusive"};
  return names.at(static_cast<std::size_t>(verdict));
}

State TestGraph::Node::after(Label observed) const {
  const auto found = std::ranges::find(outputs, observed, &lts::Transition::label);
  return found != outputs.end() ? found->target : otherwise;
}

Trace TestGraph::main_trace() const {
  std::vector<lts::Transition> arrivals(nodes.size(), {lts::internal, lts::no_state});
  std::vector<State> found = {0};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Node& node = nodes[found[next]];
    if (node.verdict == TestVerdict::pass) {
      Trace trace;
      for (State at = found[next]; at != 0; at = arrivals[at].target) {
        trace.push_back(arrivals[at].label);
      }
      std::ranges::reverse(trace);
      return trace;
    }
    for (const auto& [label, target] : node.input ? std::vector{*node.input} : node.outputs) {
      if (target != 0 && arrivals[target].target == lts::no_state) {
        arrivals[target] = {label, found[next]};
        found.push_back(target);
      }
    }
  }
  return {};
}

std::string TestGraph::expected_at(State node, const Alphabet& alphabet) const {
  std::vector<std::string> texts;
  for (const auto& [label, target] : nodes[node].outputs) {
    if (nodes[target].verdict != TestVerdict::fail) {
      texts.push_back(alphabet.text(label));
    }
  }
  if (const std::optional<lts::Transition>& input = nodes[node].input) {
    texts.push_back((nodes[node].wait > 0 ? "silence during " : "no output before ") +
                    alphabet.text(input->label));
  }
  return texts.empty() ? "anything else" : join(texts, " or ");
}

TestGraph test_along(const Trace& trace, const Specification& specification) {
  return TestMaker(specification).along(trace);
}

TestGraph test_along(const Trace& trace, LazySpecification& specification) {
  return TestMaker(specification).along(trace);
}

std::optional<std::string> unknown_input(const TestGraph& test, const std::vector<Label>& inputs,
                                         const Alphabet& alphabet) {
  for (const TestGraph::Node& node : test.nodes) {
    if (node.input && node.wait == 0 && std::ranges::count(inputs, node.input->label) == 0) {
      const std::string text = alphabet.text(node.input->label);
      const std::string hint = suggest(text, alphabet.texts(inputs));
      return fmt::format("{} gives `{}`, which is no input of the model{}", test.name, text,
                         hint.empty() ? "" : "; " + hint);
    }
  }
  return std::nullopt;
}

lts::Graph graph_of(const TestGraph& test, Alphabet& alphabet) {
  const auto end = static_cast<State>(test.nodes.size());
  lts::Graph graph;
  for (const TestGraph::Node& node : test.nodes) {
    if (node.verdict) {
      graph.add(alphabet.add(verdict_texts.at(static_cast<std::size_t>(*node.verdict))), end);
    }
    if (node.input) {
      graph.add(node.input->label, node.input->target);
    }
    for (const auto& [label, target] : node.outputs) {
      graph.add(label, target);
    }
    if (node.otherwise != lts::no_state) {
      graph.add(alphabet.add(lts::otherwise_text), node.otherwise);
    }
    graph.close_state();
  }
  graph.close_state();
  return graph;
}

TestGraph test_of(const lts::Graph& graph, const std::string& path, const Alphabet& alphabet) {
  TestGraph test;
  std::vector<State> states = {graph.start};
  std::vector<State> numbers(graph.size(), lts::no_state);
  numbers[graph.start] = 0;
  const auto renumber = [&](State& state) {
    if (numbers[state] == lts::no_state) {
      numbers[state] = static_cast<State>(states.size());
      states.push_back(state);
    }
    state = numbers[state];
  };
  while (test.nodes.size() < states.size()) {
    TestGraph::Node node = node_of(graph.from(states[test.nodes.size()]), path, alphabet);
    if (node.input) {
      renumber(node.input->target);
    }
    std::ranges::for_each(node.outputs, renumber, &lts::Transition::target);
    if (node.otherwise != lts::no_state) {
      renumber(node.otherwise);
    }
    test.nodes.push_back(std::move(node));
  }
  return test;
}

}  // namespace sosie::machines
