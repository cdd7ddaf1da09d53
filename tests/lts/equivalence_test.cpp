// Reduction and comparison of random systems against the definitions.

#include <deque>
#include <map>
#include <numeric>

#include "lts/compare.hpp"
#include "lts/systems.hpp"

namespace sosie::test {
namespace {

using lts::Equivalence;
using Related = std::set<std::pair<std::size_t, std::size_t>>;

Words some_labels() {
  return {"a", "a", "b", "i", "i"};
}

/// The states of the second come after those of the first.
Plain side_by_side(Plain first, const Plain& second) {
  for (const Arrow& arrow : second.arrows) {
    first.arrows.push_back({first.size + arrow.from, arrow.label, first.size + arrow.to});
  }
  first.size += second.size;
  return first;
}

bool answers(const Plain& system, const Related& related, const Arrow& move, std::size_t other,
             bool is_branching) {
  if (is_branching && move.label == "i" && related.contains({move.to, other})) {
    return true;
  }
  const States ready = is_branching ? system.closure({other}) : States{other};
  return std::ranges::any_of(system.arrows, [&](const Arrow& answer) {
    return answer.label == move.label && ready.contains(answer.from) &&
           related.contains({move.from, answer.from}) && related.contains({move.to, answer.to});
  });
}

/// From all pairs, it takes away those that break the definition, until none does.
Related bisimilar_in(const Plain& system, bool is_branching) {
  Related related;
  for (std::size_t pair = 0; pair < system.size * system.size; ++pair) {
    related.emplace(pair / system.size, pair % system.size);
  }
  for (std::size_t before = 0; before != related.size();) {
    before = related.size();
    for (const Arrow& move : system.arrows) {
      for (std::size_t other = 0; other < system.size; ++other) {
        if (related.contains({move.from, other}) &&
            !answers(system, related, move, other, is_branching)) {
          related.erase({move.from, other});
          related.erase({other, move.from});
        }
      }
    }
  }
  return related;
}

States after(const Plain& system, const States& states, const std::string& label, bool sees_all) {
  return sees_all ? system.step(states, label) : system.closure(system.step(states, label));
}

States start_of(const Plain& system, std::size_t state, bool sees_all) {
  return sees_all ? States{state} : system.closure({state});
}

/// The length of a shortest trace of only one of two states; 0 without any.
std::size_t shortest_difference(const Plain& system, std::size_t one, std::size_t other,
                                bool sees_all) {
  using Pair = std::pair<States, States>;
  std::map<Pair, std::size_t> lengths = {
      {{start_of(system, one, sees_all), start_of(system, other, sees_all)}, 0}};
  for (std::deque<Pair> queue = {lengths.begin()->first}; !queue.empty(); queue.pop_front()) {
    for (const std::string& label : sees_all ? Words{"a", "b", "i"} : Words{"a", "b"}) {
      const Pair next = {after(system, queue.front().first, label, sees_all),
                         after(system, queue.front().second, label, sees_all)};
      if (next.first.empty() != next.second.empty()) {
        return lengths[queue.front()] + 1;
      }
      if (lengths.emplace(next, lengths[queue.front()] + 1).second) {
        queue.push_back(next);
      }
    }
  }
  return 0;
}

bool can_do(const Plain& system, const Words& trace, bool sees_all) {
  States states = start_of(system, 0, sees_all);
  for (const std::string& label : trace) {
    states = after(system, states, label, sees_all);
  }
  return !states.empty();
}

bool sees_all(Equivalence equivalence) {
  return equivalence == Equivalence::strong || equivalence == Equivalence::strong_trace;
}

bool is_by_traces(Equivalence equivalence) {
  return equivalence == Equivalence::trace || equivalence == Equivalence::strong_trace;
}

bool are_equivalent(const Plain& system, std::size_t one, std::size_t other,
                    Equivalence equivalence) {
  return is_by_traces(equivalence)
             ? shortest_difference(system, one, other, sees_all(equivalence)) == 0
             : bisimilar_in(system, !sees_all(equivalence)).contains({one, other});
}

class ByDefinition : public testing::TestWithParam<Equivalence> {};

TEST_P(ByDefinition, AReducedSystemIsEquivalentAndHasNoTwoEquivalentStates) {
  for (std::int64_t round = 0; round < 150; ++round) {
    random::Stream stream = random::run_key(1, round);
    const Plain system = random_system(stream, 7, some_labels());
    lts::Labels labels;
    const Plain result = plain_of(reduced(system.graph(labels), GetParam(), {}), labels);
    ASSERT_TRUE(are_equivalent(side_by_side(system, result), 0, system.size, GetParam())) << round;
    for (std::size_t one = 0; one < result.size; ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        ASSERT_FALSE(are_equivalent(result, one, other, GetParam())) << round;
      }
    }
  }
}

TEST_P(ByDefinition, ComparisonGivesTheVerdictAndAShortestTrace) {
  std::map<std::optional<lts::Difference::Kind>, int> counts;
  for (std::int64_t round = 0; round < 400; ++round) {
    random::Stream stream = random::run_key(2, round);
    const Plain first = random_system(stream, 5, some_labels());
    const Plain second = changed_a_little(first, stream, some_labels());
    const Plain both = side_by_side(first, second);
    lts::Labels labels;
    const auto difference = compare(first.graph(labels), second.graph(labels), GetParam(), {});
    ASSERT_EQ(!difference, are_equivalent(both, 0, first.size, GetParam())) << round;
    ++counts[difference ? std::optional(difference->kind) : std::nullopt];
    if (!difference) {
      continue;
    }
    const Words trace = labels.texts_of(difference->labels);
    const std::size_t shortest = shortest_difference(both, 0, first.size, sees_all(GetParam()));
    ASSERT_EQ(difference->kind,
              shortest > 0 ? lts::Difference::Kind::trace : lts::Difference::Kind::choice)
        << round;
    if (shortest > 0) {
      EXPECT_EQ(trace.size(), shortest);
      EXPECT_EQ(can_do(first, trace, sees_all(GetParam())), difference->is_of_first);
      EXPECT_NE(can_do(second, trace, sees_all(GetParam())), difference->is_of_first);
    }
  }
  EXPECT_EQ(counts.size(), is_by_traces(GetParam()) ? 2 : 3);
}

INSTANTIATE_TEST_SUITE_P(Equivalences, ByDefinition,
                         testing::Values(Equivalence::strong, Equivalence::branching,
                                         Equivalence::trace, Equivalence::strong_trace));

/// Two lines of visible and internal steps, with a few more. Such blocks lose one class after
/// another.
Plain lossy_lines(random::Stream& stream) {
  const std::vector<Words> links = {{"a", "i"}, {"a", "i"}, {"a", "i"}, {"a", "i"}, {"i"}, {"a"}};
  Plain system{24};
  const std::size_t gap = random::position(stream, system.size);
  for (std::size_t state = 0; state + 1 < system.size; ++state) {
    for (const std::string& label :
         state == gap ? Words{} : links[random::position(stream, links.size())]) {
      system.arrows.push_back({state, label, state + 1});
    }
  }
  for (std::int64_t left = random::below(stream, 4); left > 0; --left) {
    system = changed_a_little(system, stream, {"a", "i"});
  }
  return system;
}

/// Larger ones are split in many rounds, in which some states of a block are dirty and others not.
void expect_the_classes_of_the_definition(std::int64_t rounds) {
  for (std::int64_t round = 0; round < rounds; ++round) {
    random::Stream stream = random::run_key(3, round);
    Plain system = random_system(stream, 20, round % 3 == 0 ? some_labels() : Words{"a", "i", "i"});
    // With few cycles, more states differ.
    for (Arrow& arrow : system.arrows) {
      if (round % 2 == 0 && arrow.from > arrow.to) {
        std::swap(arrow.from, arrow.to);
      }
    }
    system = round % 4 == 1 ? lossy_lines(stream) : system;
    for (const lts::Bisimulation kind : {lts::Bisimulation::strong, lts::Bisimulation::branching}) {
      lts::Labels labels;
      std::vector<lts::State> classes(system.size);
      std::iota(classes.begin(), classes.end(), 0);
      collapsed(system.graph(labels), kind, classes, {});
      const Related related = bisimilar_in(system, kind == lts::Bisimulation::branching);
      for (std::size_t pair = 0; pair < system.size * system.size; ++pair) {
        const auto [one, other] = std::pair(pair / system.size, pair % system.size);
        ASSERT_EQ(classes[one] == classes[other], related.contains({one, other})) << round;
      }
    }
  }
}

TEST(Refinement, FindsTheClassesOfTheDefinition) {
  expect_the_classes_of_the_definition(40);
}

TEST(SlowRefinement, FindsTheClassesOfTheDefinitionInManySystems) {
  expect_the_classes_of_the_definition(1000);
}

TEST(Comparison, KeepsItsVerdictWhereTheSearchForATraceIsCutOff) {
  lts::Labels labels;
  const auto difference =
      compare(line_of(Words(20, "a")).graph(labels), line_of(Words(21, "a")).graph(labels),
              Equivalence::strong, {.max_states = 5});
  EXPECT_EQ(difference.value_or(lts::Difference{lts::Difference::Kind::trace}).kind,
            lts::Difference::Kind::unexplained);
}

}  // namespace
}  // namespace sosie::test
