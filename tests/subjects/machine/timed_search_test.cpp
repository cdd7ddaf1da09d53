// The search on zones is checked against the plain one on a transition system in which time passes
// in small ticks, with inputs after each.

#include "formats/machines/read.hpp"
#include "machines.hpp"
#include "random_machines.hpp"
#include "subjects/machine/operators.hpp"
#include "subjects/machine/testing/explored_model.hpp"
#include "subjects/machine/testing/model_test_runner.hpp"

namespace sosie::test {
namespace {

using namespace machines;

/// Gives the number of the mutants that only a wait tells from the model.
int check_against_ticks(const Source& source) {
  const lts::Budget room{50'000};
  Alphabet alphabet;
  const Machine machine = read_machine(source, alphabet);
  const machines::ReadOptions reading{.own_events = machine.own_events};
  machines::ReadOptions ticking = reading;
  ticking.tick = 500;
  const Machine ticked = read_machine(source, alphabet, ticking);
  const ExploredModel model(machine, alphabet, {room});
  const ExploredModel plain(ticked, alphabet, {room, /*swallows=*/true, /*is_partial=*/true});
  Implementation original(machine, alphabet, room);
  const Difference own = model.difference_of(original);
  EXPECT_TRUE(own.conforms()) << describe(own.witness, alphabet) << own.limit;
  int needing_waits = 0;
  for (const mutation::Mutant& mutant :
       mutants_of(machine, alphabet, mutation::ReplacementValues({})).all()) {
    const Source text = text_of(mutant);
    SCOPED_TRACE(mutant.id + "\n" + text.text);
    std::optional<Machine> version;
    try {
      version = read_machine(text, alphabet, reading);
    } catch (const InputError&) {
      continue;
    }
    Implementation actual(*version, alphabet, room, &model.state_space());
    const Difference found = model.difference_of(actual);
    if (found.witness.empty()) {
      const Machine ticked_version = read_machine(text, alphabet, ticking);
      Implementation in_ticks(ticked_version, alphabet, room, &plain.state_space());
      EXPECT_THAT(alphabet.texts(plain.difference_of(in_ticks).witness), testing::IsEmpty())
          << found.limit;
      continue;
    }
    const machines::TestGraph made = model.test_for(found.witness);
    EXPECT_EQ(ModelTestRunner(original, alphabet, room).run(made), TestVerdict::pass);
    EXPECT_EQ(ModelTestRunner(actual, alphabet, room).run(made), TestVerdict::fail);
    needing_waits += static_cast<int>(std::ranges::any_of(
        made.nodes, [](const machines::TestGraph::Node& node) { return node.wait > 0; }));
  }
  return needing_waits;
}

int check_random_against_ticks(const std::string& name, std::string (*make)(random::Stream&),
                               int count) {
  int needing_waits = 0;
  for (int number = 0; number < count; ++number) {
    random::Stream stream = random::run_key(0, number);
    needing_waits += check_against_ticks({name, make(stream)});
  }
  return needing_waits;
}

TEST(SlowTimedSearch, MissesNothingThatTicksShowInScxml) {
  EXPECT_GT(check_random_against_ticks("m.scxml", random_scxml, 40), 0);
}

TEST(SlowTimedSearch, MissesNothingThatTicksShowInUml) {
  EXPECT_GT(check_random_against_ticks("m.uml", random_uml, 80), 0);
}

}  // namespace
}  // namespace sosie::test
