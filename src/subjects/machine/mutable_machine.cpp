#include "subjects/machine/mutable_machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analyses/mutation/subset.hpp"
#include "subjects/machine/ignored_inputs.hpp"
#include "subjects/machine/operators.hpp"
#include "subjects/machine/sneak_operator.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

using mutation::EquivalenceDecision;
using mutation::Session;
using mutation::Trial;

/// Mutants that are searched side by side do not see each other's tests. The number is fixed, so
/// that the suite is the same with any number of threads.
constexpr std::size_t batch_size = 16;

/// The first input of the test that the specification does not accept, with the trace before it.
Trace unspecified_part(const TestGraph& test, const Specification& specification) {
  Trace trace;
  lts::State state = specification.initial();
  for (const Label label : test.main_trace()) {
    if (specification.is_unexplored(state)) {
      break;
    }
    trace.push_back(label);
    state = specification.after(state, label);
    if (state == lts::no_state) {
      return trace;
    }
  }
  return {};
}

EquivalenceDecision decision_for(const Difference& difference, const Alphabet& alphabet) {
  if (!difference.witness.empty()) {
    return {EquivalenceDecision::Equivalence::refuted,
            "but it can do " + describe(difference.witness, alphabet) + ", and the model cannot"};
  }
  if (difference.conforms()) {
    return {EquivalenceDecision::Equivalence::proven, "it conforms to the model"};
  }
  return {.reason = "no difference was found, but the search was cut off: " + difference.limit};
}

/// Of an action system that conforms as long as inputs keep to the model's guards. `swallowing` is
/// the model that accepts them all.
EquivalenceDecision decision_outside_guards(Implementation& mutant, const ExploredModel& swallowing,
                                            const Alphabet& alphabet) {
  EquivalenceDecision decision = decision_for(swallowing.difference_of(mutant), alphabet);
  if (decision.equivalence == EquivalenceDecision::Equivalence::refuted) {
    decision.reason +=
        "; that takes an input which the model's guards rule out, as --swallow gives";
  }
  return decision;
}

/// An action system says nothing of an input that it does not have.
std::optional<Label> added_input(const Implementation& mutant, const StateSpace& model) {
  const std::vector<Label>& inputs = mutant.inputs();
  const auto added = std::ranges::find_if(inputs, [&](Label one) { return !model.is_input(one); });
  return added == inputs.end() ? std::nullopt : std::optional(*added);
}

}  // namespace

MutableMachine::MutableMachine(const Source& source, Options options)
    : options_(std::move(options)), machine_(read_machine(source, alphabet_, options_.reading)) {
  // A mutant that loses a trigger must not gain an output by that.
  options_.reading.own_events = machine_.own_events;
  warnings = machine_.warnings;
  no_difference = "it passes every test";
}

std::vector<std::string> MutableMachine::tests() const {
  std::vector<std::string> names(tests_.size());
  std::ranges::transform(tests_, names.begin(), &TestGraph::name);
  return names;
}

mutation::KillCriterion MutableMachine::criterion() const {
  return {"an output, a delay or a silence that a test does not allow; or a fault of the mutant",
          {{"test", "ioco"}}};
}

std::vector<std::string> MutableMachine::operators() const {
  return operator_names(options_.exploration.is_partial);
}

std::vector<mutation::Mutant> MutableMachine::mutants(
    const mutation::ReplacementValues& values) const {
  return catalogue(values).all();
}

mutation::Catalogue MutableMachine::catalogue(const mutation::ReplacementValues& values) const {
  return mutants_of(machine_, alphabet_, values);
}

mutation::Screening MutableMachine::screen(const Source& version) const {
  // Labels get their numbers in an order that does not depend on the threads.
  Alphabet scratch;
  try {
    read_machine(version, scratch, options_.reading);
    return {};
  } catch (const InputError& error) {
    return {.objection = error.cause()};
  }
}

void MutableMachine::explore() {
  tests_ = read_tests(options_.test_paths, alphabet_, budget());
  model_ = std::make_unique<ExploredModel>(machine_, alphabet_, options_.exploration);
  const StateSpace& state_space = model_->state_space();
  std::ranges::copy(state_space.unreached(), std::back_inserter(warnings));
  notes.push_back(
      state_space.is_whole()
          ? fmt::format("the model has {} and {}", counted(state_space.explored(), "state"),
                        counted(std::ssize(state_space.graph().transitions()), "transition"))
          : fmt::format("only the first {} of the model were explored; --max-states raises that",
                        counted(state_space.explored(), "state")));
  if (model_->specification().has_silent_timeout()) {
    notes.emplace_back(
        "some timeouts have no output, so a program shows their faults only under `test "
        "--timeouts`");
  }
  if (options_.exploration.is_partial) {
    notes.emplace_back(
        "with --partial, a mutant is equivalent if it conforms on the model's own traces; other "
        "inputs, or the same at other times, may still tell it apart");
  } else if (const std::size_t ignored = ignored_inputs(machine_, alphabet_).size();
             ignored > most_ignored_inputs) {
    warnings.push_back(
        fmt::format("of {} pairs of a state and an input that it ignores, only {} have {} mutants",
                    ignored, most_ignored_inputs, sneak_path));
  }
  std::ranges::for_each(tests_, [&](const TestGraph& test) { require_pass(test); });
}

void MutableMachine::require_pass(const TestGraph& test) {
  Implementation original(machine_, alphabet_, budget(), &model_->state_space());
  ModelTestRunner test_runner(original, alphabet_, budget());
  const std::optional<TestVerdict> verdict = test_runner.run(test);
  const std::string detail = test_runner.outcome(test).describe(alphabet_);
  if (verdict == TestVerdict::fail) {
    throw InputError(fmt::format("the original fails the test {}, {}", test.name, detail),
                     unknown_input(test, original.inputs(), alphabet_)
                         .value_or("a test can judge mutants only if the model passes it"));
  }
  if (verdict != TestVerdict::pass) {
    warnings.push_back(fmt::format("{} is inconclusive on the original, {}", test.name, detail));
  } else if (const Trace part = unspecified_part(test, model_->specification());
             !part.empty() && !model_->is_complete()) {
    warnings.push_back(fmt::format("{} {}, and so may kill mutants that conform: {}", test.name,
                                   wait_named(alphabet_.text(part.back()))
                                       ? "waits between two deadlines"
                                       : "gives an input that the model only swallows",
                                   describe(part, alphabet_)));
  }
}

void MutableMachine::for_each_mutant(
    const PendingMutants& pending_mutants, std::size_t begin, std::size_t end, Session& session,
    const std::function<void(std::size_t, Implementation&)>& work) {
  session.for_each(end - begin, [&](std::size_t offset) {
    const Source text = text_of(*pending_mutants[begin + offset]);
    const Machine mutant = read_machine(text, alphabet_, options_.reading);
    Implementation implementation(mutant, alphabet_, budget(), &model_->state_space());
    work(begin + offset, implementation);
    session.settle(1);
  });
  budget().poll();
}

void MutableMachine::add_tests(PendingMutants pending_mutants, Session& session) {
  // Neighbours in the text tend to need the same test, so they should not be in one batch.
  std::ranges::sort(pending_mutants, {}, [](const mutation::Mutant* one) {
    return std::pair(random::key_of(one->id), one->id);
  });
  candidates_.given = std::ssize(tests_);
  for (std::size_t begin = 0; begin < pending_mutants.size(); begin += batch_size) {
    const std::size_t end = std::min(begin + batch_size, pending_mutants.size());
    std::vector<std::optional<Difference>> found(end - begin);
    for_each_mutant(pending_mutants, begin, end, session,
                    [&](std::size_t at, Implementation& mutant) {
                      ModelTestRunner test_runner(mutant, alphabet_, budget());
                      if (std::none_of(tests_.rbegin(), tests_.rend(), [&](const TestGraph& test) {
                            return test_runner.run(test) == TestVerdict::fail;
                          })) {
                        found[at - begin] = model_->difference_of(mutant);
                      }
                    });
    for (std::size_t at = begin; at < end; ++at) {
      const std::optional<Difference>& difference = found[at - begin];
      if (difference && difference->witness.empty()) {
        differences_[pending_mutants[at]] = *difference;
      } else if (difference) {
        TestGraph test = model_->test_for(difference->witness);
        if (std::ranges::count(tests_, test.nodes, &TestGraph::nodes) == 0) {
          tests_.push_back(std::move(test));
        }
      }
    }
  }
  candidates_.found = std::ssize(tests_) - candidates_.given;
}

void MutableMachine::keep_fewest(const PendingMutants& pending_mutants, Session& session) {
  std::vector<std::vector<std::size_t>> killers(pending_mutants.size());
  for_each_mutant(pending_mutants, 0, pending_mutants.size(), session,
                  [&](std::size_t at, Implementation& mutant) {
                    ModelTestRunner test_runner(mutant, alphabet_, budget());
                    for (std::size_t test = 0; test < tests_.size(); ++test) {
                      if (test_runner.run(tests_[test]) == TestVerdict::fail) {
                        killers[at].push_back(test);
                      }
                    }
                  });
  const mutation::Subset subset = mutation::smallest_subset(std::move(killers));
  candidates_.is_smallest = subset.is_smallest;
  std::vector<TestGraph> kept;
  for (const std::size_t test : subset.tests) {
    is_given_.push_back(std::cmp_less(test, candidates_.given));
    kept.push_back({options_.next_test_name(), std::move(tests_[test].nodes)});
  }
  tests_ = std::move(kept);
}

std::vector<std::vector<Trial>> MutableMachine::run_trials(const PendingMutants& pending_mutants,
                                                           Session& session) {
  session.expect(std::ssize(pending_mutants) * (options_.next_test_name ? 3 : 1));
  explore();
  if (options_.next_test_name) {
    add_tests(pending_mutants, session);
    keep_fewest(pending_mutants, session);
  }
  std::vector<std::vector<Trial>> trials(pending_mutants.size(), std::vector<Trial>(tests_.size()));
  for_each_mutant(
      pending_mutants, 0, pending_mutants.size(), session,
      [&](std::size_t at, Implementation& mutant) {
        ModelTestRunner test_runner(mutant, alphabet_, budget());
        bool is_killed = false;
        for (std::size_t test = 0; test < tests_.size(); ++test) {
          const std::optional<TestVerdict> verdict = test_runner.run(tests_[test]);
          Trial& trial = trials[at][test];
          trial.end = verdict ? Trial::End::compared : Trial::End::not_run;
          if (verdict == TestVerdict::fail) {
            // A verdict quotes only its first kill.
            trial = {
                .end = Trial::End::diverged,
                .has_acted = true,
                .detail = is_killed ? "" : test_runner.outcome(tests_[test]).describe(alphabet_)};
            is_killed = true;
          }
        }
      });
  return trials;
}

std::vector<EquivalenceDecision> MutableMachine::decide_equivalence(const PendingMutants& survivors,
                                                                    Session& session) {
  session.expect(std::ssize(survivors));
  std::vector<EquivalenceDecision> decisions(survivors.size());
  const bool is_guarded =
      machine_.notation == Machine::Notation::actions && !options_.exploration.is_partial;
  std::optional<ExploredModel> swallowing;
  if (is_guarded && !options_.exploration.swallows && !survivors.empty()) {
    swallowing.emplace(machine_, alphabet_,
                       Exploration{.budget = budget(), .swallows = true, .may_be_cut_off = true});
  }
  for_each_mutant(
      survivors, 0, survivors.size(), session, [&](std::size_t at, Implementation& mutant) {
        const auto known = differences_.find(survivors[at]);
        const Difference difference =
            known != differences_.end() ? known->second : model_->difference_of(mutant);
        const std::optional<Label> added = added_input(mutant, model_->state_space());
        if (difference.conforms() && is_guarded && added) {
          decisions[at] = {EquivalenceDecision::Equivalence::refuted,
                           fmt::format("but it has the input `{}`, and the model does not",
                                       alphabet_.name(*added))};
        } else if (difference.conforms() && swallowing) {
          decisions[at] = decision_outside_guards(mutant, *swallowing, alphabet_);
        } else {
          decisions[at] = decision_for(difference, alphabet_);
        }
      });
  return decisions;
}

}  // namespace sosie::machines
