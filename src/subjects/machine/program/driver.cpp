// Executes an ioco test against a running program. At each node of the test it gives the input, or
// waits for an observation and follows the edge for it. Quiescence is observed as a long enough
// silence.
//
// A program does not show the passing of time, so a delay is inferred from when the next output
// comes, or from a line `timeout`. The run keeps the time that the test prescribes, and how far the
// program may lag behind it. Where the timing fits more than one branch of the test, the verdict is
// inconclusive.

#include "subjects/machine/program/driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/text.hpp"

namespace sosie::machines {
namespace {

using lts::State;
using Output = Dialogue::Output;

constexpr double simulated_quiescence = 86'400;
/// The defaults for tests in real time, in real seconds.
constexpr double real_quiescence = 1;
constexpr double real_tolerance = 0.1;
/// How many steps a run may take beyond the size of its test, which may have a cycle.
constexpr std::size_t most_steps = 10'000;

/// One execution of a test against a program.
class TestRun {
 public:
  TestRun(const TestGraph& test, Dialogue& dialogue, const Driver::Timing& timing,
          Alphabet& alphabet)
      : test_(test), dialogue_(dialogue), timing_(timing), alphabet_(alphabet) {}

  TestOutcome run() {
    try {
      expected_ = "`done` at the start";
      dialogue_.begin();
      while (!is_over_) {
        step();
      }
      expected_ = "exit status 0 at the end of its input";
      if (outcome_.verdict == TestVerdict::pass) {
        dialogue_.finish();
      }
    } catch (const ChildFailure& trouble) {
      end(TestVerdict::fail, trouble.what());
    }
    if (outcome_.verdict != TestVerdict::pass) {
      outcome_.messages = dialogue_.child().messages();
    }
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] const TestGraph::Node& node() const { return test_.nodes[at_]; }

  void end(TestVerdict verdict, std::string came) {
    is_over_ = true;
    outcome_.verdict = verdict;
    outcome_.expected = verdict == TestVerdict::fail ? expected_ : "";
    outcome_.came = std::move(came);
  }

  void step() {
    if (const std::optional<TestVerdict> verdict = node().verdict) {
      end(*verdict, verdict == TestVerdict::pass ? "" : "the test cannot reach its aim from here");
    } else if (outcome_.trace.size() > test_.nodes.size() + most_steps) {
      end(TestVerdict::inconclusive, "the test goes round in a cycle");
    } else if (const std::optional<lts::Transition> input = node().input) {
      expected_ = test_.expected_at(at_, alphabet_);
      if (node().wait > 0) {
        wait(*input);
      } else {
        give(*input);
      }
    } else {
      expected_ = test_.expected_at(at_, alphabet_);
      observe();
    }
  }

  void follow(Label label, const std::string& remark = "") {
    const State next = node().after(label);
    if (next == lts::no_state || test_.nodes[next].verdict == TestVerdict::fail) {
      end(TestVerdict::fail, alphabet_.text(label) + remark);
    } else {
      outcome_.trace.push_back(label);
      at_ = next;
    }
  }

  void take(const Output& output) {
    const Label label = alphabet_.output(output.name);
    if (alphabet_.kind(label) == LabelKind::delay) {
      throw ChildFailure(
          fmt::format("the output `{}`, but time is no output of a program", output.name));
    }
    // The program's next timers start from here.
    if (std::exchange(is_timeout_unseen_, false) || !timing_.is_timed) {
      due_ = output.time;
      lag_ = 0;
    }
    dialogue_.drop_output();
    follow(label);
  }

  void give(const lts::Transition& input) {
    // If a timer without an output is due, wait until it has surely fired before giving the input.
    const Milliseconds ready =
        is_timeout_unseen_ ? due_ + lag_ + timing_.tolerance : dialogue_.now();
    if (const Output* early = dialogue_.next_output(ready)) {
      if (is_timeout_unseen_ && early->time > due_) {
        end(TestVerdict::inconclusive,
            fmt::format("obs {} came while the tolerance of a silent timer "
                        "was waited out, and may belong to a later one",
                        early->name));
        return;
      }
      take(*early);
      return;
    }
    is_timeout_unseen_ = false;
    lag_ = std::max(lag_, dialogue_.now() - due_);
    follow_input(input);
    expected_ = "`done`";
    dialogue_.give(alphabet_.name(input.label));
  }

  void wait(const lts::Transition& step) {
    const Milliseconds time = node().wait;
    const Output* output = dialogue_.next_output(due_ + time - timing_.tolerance);
    const bool is_surely_early = output != nullptr && !has_edge(at_, LabelKind::delay);
    output = dialogue_.next_output(due_ + time);
    if (output == nullptr) {
      due_ += time;
      is_timeout_unseen_ = is_timeout_unseen_ && time < lag_ + timing_.tolerance;
      follow_input(step);
    } else if (is_surely_early) {
      take(*output);
    } else {
      end(TestVerdict::inconclusive,
          fmt::format("obs {} came during {}, and may belong to a timer that is allowed to fire",
                      output->name, alphabet_.text(step.label)));
    }
  }

  void follow_input(const lts::Transition& input) {
    outcome_.trace.push_back(input.label);
    at_ = input.target;
  }

  /// Returns the delays that a node allows, in ascending order, with their labels.
  [[nodiscard]] std::vector<std::pair<Milliseconds, Label>> delays_at(State at) const {
    std::vector<std::pair<Milliseconds, Label>> delays;
    for (const auto& [label, target] : test_.nodes[at].outputs) {
      if (const std::optional<Milliseconds> delay = delay_named(alphabet_.name(label))) {
        delays.emplace_back(*delay, label);
      }
    }
    std::ranges::sort(delays);
    return delays;
  }

  [[nodiscard]] bool has_edge(State at, LabelKind kind) const {
    return std::ranges::any_of(test_.nodes[at].outputs, [&](const lts::Transition& step) {
      return alphabet_.kind(step.label) == kind;
    });
  }

  [[nodiscard]] bool must_output(State at) const {
    return !test_.nodes[at].input && has_edge(at, LabelKind::output) &&
           !has_edge(at, LabelKind::delay) && !has_edge(at, LabelKind::quiescence);
  }

  void observe() {
    const std::vector<std::pair<Milliseconds, Label>> delays = delays_at(at_);
    const Milliseconds reacted = due_ + lag_ + timing_.reaction;
    const bool may_output = delays.empty() || has_edge(at_, LabelKind::output);
    const Output* output = dialogue_.next_output(may_output ? reacted : 0);
    if (output != nullptr &&
        (may_output || (output->time <= due_ && delays[0].first > timing_.tolerance))) {
      take(*output);
    } else if (must_output(at_)) {
      follow_silence_where_output_is_due();
    } else if (!pass_time(delays)) {
      await_quiescence();
    }
  }

  void follow_silence_where_output_is_due() {
    if (!timing_.is_timed) {
      follow(alphabet_.quiescence(), " (no output)");
    } else if (const State other = node().otherwise;
               other != lts::no_state && test_.nodes[other].verdict != TestVerdict::fail) {
      await_quiescence();
    } else {
      end(TestVerdict::fail, timing_.reaction == 0
                                 ? "no output at that time"
                                 : "no output within " + seconds_text(timing_.reaction) + " s");
    }
  }

  /// Waits for each allowed delay in turn. Returns false if the program stays silent through all of
  /// them, so that none can have happened.
  bool pass_time(const std::vector<std::pair<Milliseconds, Label>>& delays) {
    for (const auto& [delay, label] : delays) {
      const Milliseconds earliest = due_ + delay - timing_.tolerance;
      if (const Output* early = dialogue_.next_output(earliest - 1);
          early != nullptr && early->time < earliest) {
        end(TestVerdict::fail, fmt::format("obs {} before that time", early->name));
        return true;
      }
      if (dialogue_.reports_timeouts()) {
        if (take_timeout(delay, label)) {
          return true;
        }
        continue;
      }
      const bool is_only_way =
          label == delays.back().second && !has_edge(at_, LabelKind::quiescence);
      const Output* output =
          dialogue_.next_output(due_ + delay + (is_only_way ? 0 : lag_ + timing_.tolerance));
      if (is_only_way || output != nullptr) {
        due_ += delay;
        is_timeout_unseen_ = true;
        follow(label);
        return true;
      }
      if (!must_output(node().after(label))) {
        end(TestVerdict::inconclusive, "silence does not tell whether " + alphabet_.text(label) +
                                           " has happened; --timeouts would");
        return true;
      }
    }
    return false;
  }

  /// Waits for the line `timeout` after this delay, and returns false if the program writes nothing
  /// by then.
  bool take_timeout(Milliseconds delay, Label label) {
    const Output* output = dialogue_.next_output(due_ + delay + lag_ + timing_.tolerance);
    if (output == nullptr) {
      return false;
    }
    if (output->name != Dialogue::timeout) {
      end(TestVerdict::fail, fmt::format("obs {}, without `timeout` before it", output->name));
      return true;
    }
    due_ = output->time;
    lag_ = 0;
    dialogue_.drop_output();
    follow(label);
    return true;
  }

  void await_quiescence() {
    const Milliseconds until = due_ + lag_ + timing_.quiescence;
    if (const Output* late = dialogue_.next_output(until)) {
      end(TestVerdict::fail, fmt::format("obs {}, some time later", late->name));
      return;
    }
    due_ = dialogue_.now();
    lag_ = 0;
    is_timeout_unseen_ = false;
    const bool lacks_timeout = dialogue_.reports_timeouts() && has_edge(at_, LabelKind::delay);
    follow(alphabet_.quiescence(), lacks_timeout ? " (no line `timeout`)" : " (no output)");
  }

  const TestGraph& test_;
  Dialogue& dialogue_;
  const Driver::Timing& timing_;
  Alphabet& alphabet_;
  State at_ = 0;
  TestOutcome outcome_;
  std::string expected_;
  bool is_over_ = false;
  /// The current time according to the test, and by how much an input came later than that.
  Milliseconds due_ = 0;
  Milliseconds lag_ = 0;
  /// Whether the last step was a delay that no output has confirmed yet.
  bool is_timeout_unseen_ = false;
};

}  // namespace

Driver::Driver(const ProgramOptions& options, LabelMap words, const std::vector<TestGraph>& suite,
               Alphabet& alphabet)
    : options_(options), words_(std::move(words)), alphabet_(alphabet) {
  const auto milliseconds = [](double seconds) { return std::llround(1000 * seconds); };
  const bool is_real = options.is_real_time;
  timing_.tolerance =
      milliseconds(options.tolerance.value_or(is_real ? real_tolerance / options.time_unit : 0));
  timing_.quiescence = milliseconds(options.quiescence.value_or(
      is_real ? real_quiescence / options.time_unit : simulated_quiescence));
  for (const TestGraph& test : suite) {
    for (const TestGraph::Node& node : test.nodes) {
      timing_.is_timed |= node.wait > 0;
      timing_.is_timed |= std::ranges::any_of(node.outputs, [&](const lts::Transition& step) {
        return alphabet.kind(step.label) == LabelKind::delay;
      });
    }
  }
  timing_.reaction = timing_.is_timed ? timing_.tolerance : timing_.quiescence;
}

TestOutcome Driver::run(const TestGraph& test, const std::atomic<bool>& interrupt) const {
  constexpr int not_runnable = 126;
  constexpr int not_found = 127;
  Dialogue dialogue(options_, words_, interrupt);
  TestOutcome outcome = TestRun(test, dialogue, timing_, alphabet_).run();
  const std::optional<int> code = dialogue.child().exit_code();
  if (outcome.verdict == TestVerdict::fail && outcome.trace.empty() &&
      (code == not_runnable || code == not_found)) {
    throw InputError(fmt::format("--command: the shell cannot run `{}`", options_.command),
                     printable(std::string(trim(outcome.messages))));
  }
  return outcome;
}

}  // namespace sosie::machines
