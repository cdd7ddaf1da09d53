// Delays in closed form against the scans that serve every location, and the receivers that are
// found by their channel.

#include <fmt/core.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "engine/lower/timed/task_writer.hpp"
#include "engine/shrinking.hpp"
#include "engine/simulated_model.hpp"
#include "networks.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// Makes networks in the short form, whose bounds often coincide and whose clocks stop and run
/// back.
class BoundedNetworkMaker {
 public:
  explicit BoundedNetworkMaker(const Chooser& choose) : choose_(choose) {}

  RandomModel make() {
    RandomModel model;
    model.text = "int[0,2] n; broadcast chan news; urgent broadcast chan rush; chan nobody;\n";
    for (int process = 0; process < 2; ++process) {
      model.text += fmt::format("template T{}\nclock x, y, c[3];\n", process);
      model.text += location_at(0);
      model.text += location_at(1);
      model.text += passage();
    }
    return model;
  }

 private:
  std::string one_of(const Words& words) { return words[choose_(words.size())]; }

  std::string bound() {
    const std::string side = one_of({"x", "x", "y", "x - y", "2 * x", "c[n]", "c[1] - y"});
    const std::string op = one_of({" >= ", " > ", " <= ", " < ", " == "});
    return side + op + one_of({"1", "2", "0.3", "n", "0"});
  }

  std::string guard() {
    std::string text = one_of({"", "", "n != 1 && "});
    if (choose_(12) == 0) {
      return text + "c[x >= 1 ? 1 : 0] >= 2";
    }
    text += bound();
    return choose_(3) == 0 ? text + " && " + bound() : text;
  }

  std::string edge(int from, const std::string& condition) {
    const std::string sent = one_of({"", "", " :: sync news!", " :: sync rush!", " :: sync news?"});
    return fmt::format("L{} -> L{} :: guard {}{} :: update x = 0, {}\n", from,
                       choose_(4) == 0 ? 2 : 1 - from, condition, sent,
                       one_of({"y = 0", "y = 1", "n = (n + 1) % 3", "c[n] = 0"}));
  }

  /// A location in which no time passes.
  std::string passage() {
    std::string text = "location L2 :: " + one_of({"urgent", "committed"}) + "\n";
    text += "L2 -> L0" + one_of({"", " :: sync news!", " :: update n = (n + 1) % 3"}) + "\n";
    return choose_(2) == 0 ? text + "L2 -> L1 :: guard " + guard() + "\n" : text;
  }

  std::string location_at(int number) {
    std::string text = fmt::format("location L{} :: invariant ", number);
    text += one_of({"true", "x <= 2", "x < 3", "x <= 2 + n", "x <= 3 && x - y <= 4"});
    text += one_of({"", "", " && y' == 0", " && y' == n", " && y' == -1", " && c[n]' == 2"});
    text += " :: rate " + one_of({"1", "n", "3"}) + "\n";
    text += edge(number, guard());
    if (choose_(2) == 0) {
      text += edge(number, guard());
    }
    if (choose_(3) > 0) {
      text += fmt::format("L{0} -> L{0} :: select i : int[1,2] :: guard x >= i :: update x = 0\n",
                          number);
    }
    return text;
  }

  const Chooser& choose_;
};

RandomModel bounded_network(const Chooser& choose) {
  return BoundedNetworkMaker(choose).make();
}

/// An edge on a binary channel makes its location a scanned one. Without a receiver it does
/// nothing.
std::string with_scans(const std::string& text) {
  std::string scanned;
  for (const std::string& line : split(text, '\n')) {
    scanned += line + "\n";
    if (line.starts_with("location ")) {
      scanned += fmt::format("{0} -> {0} :: sync nobody!\n", split(line, ' ')[1]);
    }
  }
  return scanned;
}

Reply runs_of(const std::string& text) {
  return sosie_on("simulate", network(text),
                  {"--csv", "--runs", "3", "--until", "12.345", "--max-steps", "30", "--engine",
                   "interpret", "--watch=T0", "--watch=T1", "--watch=n"});
}

std::ptrdiff_t closed_forms_in(const std::string& text) {
  const SimulatedModel model(network(text));
  const engine::Lowered lowered = engine::lower(model.entity_table(), model.observation);
  return std::ranges::count(lowered.race.value().plans, engine::PlanRow::Method::closed_form,
                            &engine::PlanRow::method);
}

TEST(ClosedForm, GivesTheRunsOfScansOnRandomNetworks) {
  std::size_t compared_rows = 0;
  std::ptrdiff_t closed_forms = 0;
  for_random_models(bounded_network, 40, [&](const RandomModel& model) {
    closed_forms += closed_forms_in(model.text);
    RC_ASSERT(closed_forms_in(with_scans(model.text)) == 0);
    const Reply closed = runs_of(model.text);
    const Reply scanned = runs_of(with_scans(model.text));
    RC_LOG() << closed.out << closed.messages << scanned.out << scanned.messages;
    RC_ASSERT(closed.status == 0 || closed.status == 3);
    RC_ASSERT(closed.status == scanned.status);
    const Words rows = split(trim(closed.out), '\n');
    const Words expected_rows = split(trim(scanned.out), '\n');
    RC_ASSERT(rows.size() == expected_rows.size());
    for (std::size_t at = 1; at < rows.size(); ++at) {
      Words row = split(rows[at], ',');
      const Words expected = split(expected_rows[at], ',');
      RC_ASSERT(std::fabs(std::stod(row[1]) - std::stod(expected[1])) < 1e-9);
      row[1] = expected[1];
      RC_ASSERT(row == expected);
      ++compared_rows;
    }
  });
  EXPECT_GT(compared_rows, 500U);
  // The networks have 160 locations in which time passes.
  EXPECT_GT(closed_forms, 100);
}

/// One process, which leaves A for B by this guard.
std::string with_guard(const std::string& variables, const std::string& invariant,
                       const std::string& guard) {
  return fmt::format(R"(
    clock x; {}
    template P
    location A :: invariant {}
    location B
    A -> B :: guard {})",
                     variables, invariant, guard);
}

/// The edge is enabled only at this time, or the invariant ends there.
void expect_move_at(int time, const std::string& text) {
  SCOPED_TRACE(text);
  EXPECT_EQ(outcome(network(text), fmt::format("Pr[<={}](<> P.B)", time - 0.001)), 0);
  EXPECT_EQ(outcome(network(text), fmt::format("Pr[<={}](<> P.B)", time + 0.001)), 1);
}

TEST(ClockInAnIndex, ChangesAGuard) {
  const std::string arrays =
      "clock c[2] = {0, 10}; int a[2] = {9, 1}; int f() { return x >= 2 ? 1 : 0; }";
  for (const char* guard : {"c[x >= 2 ? 1 : 0] >= 10", "c[f()] >= 10", "2 * c[f()] - x >= 10",
                            "x >= a[f()]", "a[f()] == 1", "c[a[f()] == 1 ? 1 : 0] >= 10"}) {
    expect_move_at(2, with_guard(arrays, "x <= 2", guard));
  }
}

TEST(ClockInAnIndex, ChangesAnInvariant) {
  const std::string clocks = "clock c[2] = {0, 10};";
  expect_move_at(2, with_guard(clocks, "c[x > 2 ? 1 : 0] <= 5", "x >= 2"));
  expect_move_at(5, with_guard(clocks, "c[x >= 2 ? 0 : 1] <= 15 && x <= 5", "x >= 5"));
  expect_move_at(13, with_guard(clocks, "c[x >= 2 ? 0 : 1] <= 13", "x >= 13"));
}

TEST(ClockInAnIndex, PassesARateToAnotherClock) {
  const std::string model =
      network(with_guard("clock c[2];", "x <= 6 && c[x >= 2 ? 1 : 0]' == 0", "x >= 6"));
  EXPECT_NEAR(outcome(model, "E[<=5](max: c[0])"), 3, 1e-6);
  EXPECT_NEAR(outcome(model, "E[<=5](max: c[1])"), 2, 1e-6);
}

TEST(ClockInAnIndex, ChangesTheChannelOfASender) {
  expect_move_at(2, R"(
    clock x; chan c[2];
    template P
    location A :: invariant x <= 3
    location B
    A -> B :: guard x <= 2 :: sync c[x >= 2 ? 1 : 0]!
    template R
    location A
    A -> A :: sync c[1]?)");
}

TEST(ClosedForm, NeverMeetsABoundThatIsNotFinite) {
  const std::string numbers = "double d = -1, zero = 0; clock lost = sqrt(-1);";
  for (const std::string bound : {"x >= sqrt(d)", "x <= sqrt(d)", "x == sqrt(d)", "lost >= 1",
                                  "x > -ln(zero)", "x == -ln(zero)", "x <= ln(zero)"}) {
    for (const std::string& guard : {"x >= 2 && " + bound, bound + " && x >= 2"}) {
      const std::string text = with_guard(numbers, "x <= 4", guard);
      EXPECT_EQ(closed_forms_in(text), 1) << guard;
      EXPECT_THAT(race_fault_of(text), HasSubstr("time-lock")) << guard;
    }
  }
}

TEST(ClosedForm, AlwaysKeepsWithinAnInfiniteBound) {
  expect_move_at(2, with_guard("double zero = 0;", "x <= 2 && x < -ln(zero)",
                               "x >= 2 && x > ln(zero) && x < -ln(zero)"));
}

TEST(ClosedForm, LeavesAVeryLongPlanToAScan) {
  std::string text = with_guard("", "x <= 2", "x >= 2");
  EXPECT_EQ(closed_forms_in(text), 1);
  for (int edge = 0; edge < 300; ++edge) {
    text += fmt::format("\nA -> A :: guard x > {}", 3 + edge);
  }
  EXPECT_EQ(closed_forms_in(text), 0);
  expect_move_at(2, text);
}

TEST(Shortcut, NeitherMeetsTheLimitOfAModelNorGrowsPastItsOwn) {
  const SimulatedModel model(network(with_guard("", "true", "true")));
  engine::Lowered lowered;
  engine::RaceTables tables;
  engine::Builder code(lowered.program);
  engine::Frame frame{model.entity_table().model(), lowered.layout};
  const engine::StateMap state(frame, code, tables);
  engine::TaskWriter tasks(frame, state, lowered.program, tables);
  int written = 0;
  const auto is_kept = [&](int length) {
    const auto body = [&](engine::CodeGenerator& codegen) {
      for (written = 0; written < length; ++written) {
        codegen.code().store({0}, codegen.code().integer(written));
      }
      return true;
    };
    return tasks.try_shortcut(body).has_value();
  };
  lowered.program.instructions = limits::instructions - 10;
  EXPECT_TRUE(is_kept(100));
  EXPECT_FALSE(is_kept(100'000));
  EXPECT_LE(written, 5'000);
  EXPECT_EQ(lowered.program.instructions, limits::instructions - 10);
}

TEST(ClosedForm, DoesNotReadWhatABoundProtects) {
  const std::string model = network(R"(
    int list[2]; int at = 2;
    template P
    clock x;
    location A :: invariant x <= 1
    location B
    A -> A :: guard x >= 2 && list[at] == 0
    A -> B :: guard x >= 1)");
  EXPECT_EQ(outcome(model, "Pr[<=1](<> P.B)"), 1);
}

TEST(ClosedForm, DoesNotReachAHugeBound) {
  EXPECT_THAT(race_fault_of(R"(
    template P
    clock x;
    location A :: invariant x <= 1
    A -> A :: guard x >= 1e308)"),
              HasSubstr("time-lock"));
}

TEST(ClosedForm, LetsADynamicSliceDropAnEdgeThatOpensAfterEveryDelay) {
  const TempFile file("model.xml", network(R"(
    template P
    clock x;
    location A :: rate 1
    location B
    location C
    A -> B
    A -> C :: guard x >= 777)"));
  const std::string slice = file.folder() + "/slice.xml";
  const Reply reply =
      sosie({"slice", file.path(), "-p", "Pr[<=1](<> P.B)", "--method", "dynamic", "-o", slice});
  ASSERT_EQ(reply.status, 0) << reply.messages;
  EXPECT_THAT(content_of(slice), Not(HasSubstr("777")));
}

/// One process sends on `c[sent]` at time 1, and another has this edge.
std::string with_receiver(int sent, const std::string& labels) {
  return fmt::format(R"(
    broadcast chan c[5]; int got = -1; int list[3];
    template S
    clock x;
    location A :: invariant x <= 1
    location B
    A -> B :: guard x == 1 :: sync c[{}]!
    template R
    location A
    A -> A :: select i : int[1,3]{} :: sync c[i]? :: update got = i)",
                     sent, labels);
}

TEST(Receivers, TakeTheSelectionThatNamesTheChannel) {
  const auto got = [](int sent, const std::string& labels) {
    return outcome(network(with_receiver(sent, labels)), "E[<=2](max: got)");
  };
  for (int sent = 0; sent < 5; ++sent) {
    const bool is_selected = sent >= 1 && sent <= 3;
    EXPECT_EQ(got(sent, ""), is_selected ? sent : -1);
    EXPECT_EQ(got(sent, " :: guard i != 2"), is_selected && sent != 2 ? sent : -1);
  }
}

TEST(Receivers, MeetAFaultInTheGuardOfAnotherSelection) {
  // No selection names channel 0.
  for (const int sent : {0, 1}) {
    EXPECT_THAT(race_fault_of(with_receiver(sent, " :: guard list[i] == 0")), HasSubstr("index"));
  }
}

}  // namespace
}  // namespace sosie::test
