// The search shares most steps with the original, and is checked here against the plain comparison
// of two systems that are each written out in full.

#include "subjects/machine/testing/search.hpp"

#include "formats/machines/read.hpp"
#include "lts/ioco.hpp"
#include "machines.hpp"
#include "random_machines.hpp"
#include "subjects/machine/operators.hpp"
#include "subjects/machine/testing/model_test_runner.hpp"

namespace sosie::test {
namespace {

using namespace machines;

const lts::Budget budget{20'000};

struct Tally {
  int machines = 0;
  int conforming = 0;
  int differing = 0;
  int compared_plainly = 0;
};

class Subject {
 public:
  Subject(const std::string& name, const std::string& text, bool swallows)
      : source_{name, text},
        machine_(read_machine(source_, alphabet_)),
        state_space_(machine_, alphabet_, {budget, swallows}),
        specification_(state_space_, alphabet_, budget) {}

  void check_mutants(Tally& tally) {
    Implementation original(machine_, alphabet_, budget);
    EXPECT_TRUE(shortest_difference(specification_, original, budget).conforms());
    // Where the tester cannot know whether an input is accepted, plain ioco rejects the model
    // itself.
    const bool is_plain = !plain_ioco(state_space_).swallowed;
    for (const mutation::Mutant& mutant :
         mutants_of(machine_, alphabet_, mutation::ReplacementValues({})).all()) {
      const Source text = text_of(mutant);
      SCOPED_TRACE(mutant.id + "\n" + text.text);
      std::optional<Machine> version;
      try {
        version = read_machine(text, alphabet_, {.own_events = machine_.own_events});
      } catch (const InputError&) {
        EXPECT_THAT(mutant.op, testing::AnyOf("NCR", "AOR", "VD", "VR", "ROR"));
        continue;
      }
      version->inputs = machine_.inputs;
      check(*version, original, is_plain, tally);
    }
    ++tally.machines;
  }

 private:
  lts::Conformance plain_ioco(const StateSpace& implementation) {
    lts::Graph expected = state_space_.graph();
    lts::Graph actual = whole_graph(implementation, budget);
    lts::Directions directions({}, {}, alphabet_.labels());
    return check_ioco(expected, actual, directions, budget);
  }

  void check(const Machine& version, Implementation& original, bool is_plain, Tally& tally) {
    Implementation shared(version, alphabet_, budget, &state_space_);
    Implementation alone(version, alphabet_, budget);
    const Difference found = shortest_difference(specification_, shared, budget);
    EXPECT_EQ(found.witness.size(),
              shortest_difference(specification_, alone, budget).witness.size());
    const Trace hasty =
        shortest_difference(specification_, shared, budget, /*exact_pairs=*/0).witness;
    EXPECT_EQ(found.witness.empty(), hasty.empty());
    tally.conforming += found.conforms() ? 1 : 0;
    for (const Trace& witness : {found.witness, hasty}) {
      if (!witness.empty()) {
        const machines::TestGraph made =
            test_along({witness.begin(), witness.end() - 1}, specification_);
        EXPECT_EQ(ModelTestRunner(original, alphabet_, budget).run(made), TestVerdict::pass);
        EXPECT_EQ(ModelTestRunner(alone, alphabet_, budget).run(made), TestVerdict::fail);
      }
    }
    tally.differing += found.witness.empty() ? 0 : 1;
    if (is_plain && found.limit.empty()) {
      compare_plainly(version, found, tally);
    }
  }

  void compare_plainly(const Machine& version, const Difference& found, Tally& tally) {
    std::optional<lts::Conformance> plain;
    try {
      plain = plain_ioco(StateSpace(version, alphabet_, {budget}));
    } catch (const InputError&) {
      return;
    }
    EXPECT_EQ(found.witness.size(), plain->violation.size());
    ++tally.compared_plainly;
  }

  Source source_;
  Alphabet alphabet_;
  Machine machine_;
  StateSpace state_space_;
  Specification specification_;
};

void check_random(const std::string& name, std::string (*make)(random::Stream&), int count) {
  Tally tally;
  for (int number = 0; number < count; ++number) {
    random::Stream stream = random::run_key(0, number);
    const std::string text = make(stream);
    SCOPED_TRACE(text);
    Subject(name, text, number % 2 == 1).check_mutants(tally);
  }
  EXPECT_GT(tally.conforming, 5 * count);
  EXPECT_GT(tally.differing, 5 * count);
  EXPECT_GT(tally.compared_plainly, 5 * count);
}

TEST(Search, AgreesWithPlainIocoOnAFewMachines) {
  check_random("m.scxml", random_scxml, 2);
  check_random("m.uml", random_uml, 4);
  check_random("m.sos", random_action_system, 4);
}

TEST(SlowSearch, AgreesWithPlainIocoOnScxml) {
  check_random("m.scxml", random_scxml, 40);
}

TEST(SlowSearch, AgreesWithPlainIocoOnUml) {
  check_random("m.uml", random_uml, 80);
}

TEST(SlowSearch, AgreesWithPlainIocoOnActionSystems) {
  check_random("m.sos", random_action_system, 150);
}

TEST(Search, TheLongestShortestWitnessOfTheCarAlarmHas15Labels) {
  for (const char* name : {"car_alarm.uml", "car_alarm.scxml"}) {
    Sources sources;
    Alphabet alphabet;
    const Machine model = read_machine(sources.load(car_alarm(name)), alphabet);
    const StateSpace state_space(model, alphabet, {});
    const Specification specification(state_space, alphabet, budget);
    std::size_t longest = 0;
    for (const mutation::Mutant& mutant :
         mutants_of(model, alphabet, mutation::ReplacementValues({})).all()) {
      if (std::set<std::string>{"FG", "MC", "MS", "MT", "CS"}.contains(mutant.op)) {
        const Source text = text_of(mutant);
        const Machine version = read_machine(text, alphabet, {.own_events = model.own_events});
        Implementation implementation(version, alphabet, budget, &state_space);
        longest = std::max(
            longest, shortest_difference(specification, implementation, budget).witness.size());
      }
    }
    EXPECT_EQ(longest, 15) << name;
  }
}

}  // namespace
}  // namespace sosie::test
