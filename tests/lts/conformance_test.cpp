// ioco and test purposes on random systems, against Tretmans's definitions.

#include <deque>
#include <map>

#include "lts/ioco.hpp"
#include "lts/selection.hpp"
#include "lts/systems.hpp"

namespace sosie::test {
namespace {

Words io_labels() {
  return {"?a", "?b", "!x", "!y", "i"};
}

/// The definitions are for systems without cycles of internal steps.
Plain convergent(Plain system) {
  std::erase_if(system.arrows,
                [](const Arrow& arrow) { return arrow.label == "i" && arrow.to <= arrow.from; });
  return system;
}

Plain with_quiescence(Plain system) {
  for (std::size_t state = 0; state < system.size; ++state) {
    if (std::ranges::none_of(system.arrows, [&](const Arrow& arrow) {
          return arrow.from == state && arrow.label[0] != '?';
        })) {
      system.arrows.push_back({state, "delta", state});
    }
  }
  return system;
}

Plain input_enabled(const Plain& system) {
  Plain enabled = system;
  for (std::size_t state = 0; state < system.size; ++state) {
    for (const char* input : {"?a", "?b"}) {
      if (system.step(system.closure({state}), input).empty()) {
        enabled.arrows.push_back({state, input, state});
      }
    }
  }
  return enabled;
}

States weakly_after(const Plain& system, const States& states, const Words& trace) {
  States now = system.closure(states);
  for (const std::string& label : trace) {
    now = system.closure(system.step(now, label));
  }
  return now;
}

/// 0 if there is none.
std::size_t shortest_violation(const Plain& specification, const Plain& implementation) {
  using Pair = std::pair<States, States>;
  std::map<Pair, std::size_t> lengths = {
      {{specification.closure({0}), implementation.closure({0})}, 0}};
  for (std::deque<Pair> queue = {lengths.begin()->first}; !queue.empty(); queue.pop_front()) {
    for (const std::string& label : Words{"?a", "?b", "!x", "!y", "delta"}) {
      const Pair next = {weakly_after(specification, queue.front().first, {label}),
                         weakly_after(implementation, queue.front().second, {label})};
      if (label[0] != '?' && next.first.empty() && !next.second.empty()) {
        return lengths[queue.front()] + 1;
      }
      if (!next.first.empty() && lengths.emplace(next, lengths[queue.front()] + 1).second) {
        queue.push_back(next);
      }
    }
  }
  return 0;
}

Words violation_of(const Plain& specification, const Plain& implementation) {
  lts::Labels labels;
  lts::Directions directions({}, {}, labels);
  lts::Graph expected = specification.graph(labels);
  lts::Graph actual = implementation.graph(labels);
  return labels.texts_of(check_ioco(expected, actual, directions, {}).violation);
}

TEST(Ioco, FindsAShortestViolationOfTheDefinition) {
  int violations = 0;
  for (std::int64_t round = 0; round < 1000; ++round) {
    random::Stream stream = random::run_key(7, round);
    const Plain specification = convergent(random_system(stream, 5, io_labels()));
    const Plain implementation = convergent(changed_a_little(specification, stream, io_labels()));
    const Plain expected = with_quiescence(specification);
    const Plain actual = with_quiescence(input_enabled(implementation));
    const Words violation = violation_of(specification, implementation);
    ASSERT_EQ(violation.size(), shortest_violation(expected, actual)) << round;
    if (!violation.empty()) {
      EXPECT_TRUE(weakly_after(expected, {0}, violation).empty());
      EXPECT_FALSE(weakly_after(actual, {0}, violation).empty());
      ++violations;
    }
  }
  EXPECT_GT(violations, 200);
  EXPECT_LT(violations, 800);
}

TEST(Ioco, TakesALivelockForQuiescenceUnlessAnOutputCanEndIt) {
  const Plain answering = line_of({"?a", "!x"});
  Plain busy{3, {{0, "?a", 1}, {1, "i", 2}, {2, "i", 1}}};
  EXPECT_THAT(violation_of(answering, busy), ElementsAre("?a", "delta"));
  busy.arrows.push_back({2, "!x", 0});
  EXPECT_THAT(violation_of(answering, busy), testing::IsEmpty());
}

/// `!x` and later `!y`, without a `?b` between them.
lts::Purpose x_then_y() {
  using Acceptance = lts::Purpose::Acceptance;
  return {0,
          {{0, {Acceptance::open, {{lts::Pattern("!x"), 1, {}}}}},
           {1, {Acceptance::open, {{lts::Pattern(".y"), 2, {}}, {lts::Pattern("?b"), 3, {}}}, 1}},
           {2, {Acceptance::accept}},
           {3, {Acceptance::refuse}}}};
}

int watched(int state, const std::string& label) {
  static const std::map<std::pair<int, std::string>, int> moves = {
      {{0, "!x"}, 1}, {{1, "!y"}, 2}, {{1, "?b"}, 3}};
  return moves.contains({state, label}) ? moves.at({state, label}) : state;
}

/// The fewest steps to a pass.
std::optional<std::size_t> steps_to_pass(const Plain& system, const States& states, int state) {
  using Pair = std::pair<States, int>;
  std::map<Pair, std::size_t> lengths = {{{states, state}, 0}};
  for (std::deque<Pair> queue = {lengths.begin()->first}; !queue.empty(); queue.pop_front()) {
    if (queue.front().second == 2) {
      return lengths[queue.front()];
    }
    for (const std::string& label : Words{"?a", "?b", "!x", "!y", "delta"}) {
      const Pair next = {weakly_after(system, queue.front().first, {label}),
                         watched(queue.front().second, label)};
      if (!next.first.empty() && next.second != 3 &&
          lengths.emplace(next, lengths[queue.front()] + 1).second) {
        queue.push_back(next);
      }
    }
  }
  return std::nullopt;
}

/// Walks through a test beside the system and the purpose.
class TestWalk {
 public:
  TestWalk(Plain system, Plain test, bool is_complete)
      : system_(std::move(system)), test_(std::move(test)), is_complete_(is_complete) {}

  void run() { visit(0, system_.closure({0}), 0); }

 private:
  void visit(std::size_t place, const States& states, int state) {
    if (!seen_.emplace(place, states, state).second) {
      return;
    }
    std::map<std::string, std::size_t> offered;
    for (const Arrow& arrow : test_.arrows) {
      EXPECT_TRUE(arrow.from != place || offered.emplace(arrow.label, arrow.to).second);
    }
    const std::optional<std::size_t> steps = steps_to_pass(system_, states, state);
    if (steps.value_or(0) == 0) {
      EXPECT_THAT(offered, ElementsAre(testing::Key(steps ? "obs pass" : "obs inconclusive")));
      return;
    }
    const bool observes = offered.contains("*");
    const bool has_one_input = offered.contains("?a") != offered.contains("?b");
    EXPECT_TRUE(observes ? !test_.step({offered["*"]}, "obs fail").empty()
                         : has_one_input && !is_complete_);
    bool comes_closer = false;
    for (const std::string& label : Words{"?a", "?b", "!x", "!y", "delta"}) {
      const States next = weakly_after(system_, states, {label});
      const auto rest =
          next.empty() ? std::nullopt : steps_to_pass(system_, next, watched(state, label));
      expect_offer(label, offered.contains(label), observes, !next.empty(), rest.has_value());
      if (offered.contains(label)) {
        comes_closer |= rest == steps.value_or(0) - 1;
        visit(offered[label], next, watched(state, label));
      }
    }
    EXPECT_TRUE(comes_closer);
  }

  void expect_offer(const std::string& label, bool is_offered, bool observes, bool is_possible,
                    bool may_pass) const {
    if (label[0] != '?') {
      // An output may come before an input, but a silence may not.
      EXPECT_EQ(is_offered, is_possible && (observes || label != "delta"));
    } else if (is_complete_) {
      EXPECT_EQ(is_offered, may_pass);
    } else {
      EXPECT_TRUE(!is_offered || !observes);
    }
  }

  Plain system_;
  Plain test_;
  bool is_complete_;
  std::set<std::tuple<std::size_t, States, int>> seen_;
};

TEST(Purposes, GiveSoundTestsThatPassAsSoonAsPossible) {
  int tests = 0;
  for (std::int64_t round = 0; round < 600; ++round) {
    random::Stream stream = random::run_key(8, round);
    const Plain system = convergent(random_system(stream, 5, io_labels() + Words{"!x", "!y"}));
    const Plain visible = with_quiescence(system);
    for (const lts::TestShape shape : {lts::TestShape::controllable, lts::TestShape::complete}) {
      lts::Labels labels;
      lts::Directions directions({}, {}, labels);
      lts::Graph graph = system.graph(labels);
      const lts::SelectedTest selected =
          select_test(graph, x_then_y(), shape, labels, directions, {});
      ASSERT_EQ(selected.trace.size(), steps_to_pass(visible, visible.closure({0}), 0).value_or(0))
          << round;
      ASSERT_EQ(selected.test.has_value(), !selected.trace.empty());
      if (selected.test) {
        SCOPED_TRACE(round);
        TestWalk(visible, plain_of(*selected.test, labels), shape == lts::TestShape::complete)
            .run();
        ++tests;
      }
    }
  }
  EXPECT_GT(tests, 150);
}

/// It counts for ever, and so could not be written out.
class Counter final : public lts::System {
 public:
  explicit Counter(lts::Labels& labels)
      : up_(labels.add("?a")), low_(labels.add("!x")), high_(labels.add("!y")) {}

  lts::State initial() override { return 0; }
  lts::Transitions successors(lts::State state) override {
    steps_ = {{up_, state + 1}, {state < 50 ? low_ : high_, state + 1}};
    return steps_;
  }

 private:
  lts::Label up_;
  lts::Label low_;
  lts::Label high_;
  std::vector<lts::Transition> steps_;
};

TEST(SlowPurposes, AndIocoExploreOnlyWhatTheyNeed) {
  lts::Labels labels;
  Counter endless(labels);
  lts::Directions directions({}, {}, labels);
  EXPECT_EQ(select_test(endless, x_then_y(), lts::TestShape::controllable, labels, directions, {})
                .trace.size(),
            51);
  EXPECT_THROW(select_test(endless, x_then_y(), lts::TestShape::complete, labels, directions,
                           {.max_states = 500}),
               lts::LimitReached);
  lts::Graph low = Plain{1, {{0, "?a", 0}, {0, "!x", 0}}}.graph(labels);
  EXPECT_EQ(check_ioco(low, endless, directions, {}).violation.size(), 51);
}

}  // namespace
}  // namespace sosie::test
