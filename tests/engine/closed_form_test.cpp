// Delays in closed form against the scans that serve every location, and the receivers that are
// found by their channel.

#include <fmt/core.h>
#include <rapidcheck.h>

#include <cmath>

#include "engine/shrinking.hpp"
#include "networks.hpp"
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
      model.text += fmt::format("template T{}\nclock x, y;\n", process);
      model.text += location_at(0);
      model.text += location_at(1);
    }
    return model;
  }

 private:
  std::string one_of(const Words& words) { return words[choose_(words.size())]; }

  std::string bound() {
    const std::string side = one_of({"x", "x", "y", "x - y", "2 * x"});
    const std::string op = one_of({" >= ", " > ", " <= ", " < ", " == "});
    return side + op + one_of({"1", "2", "0.3", "n", "0"});
  }

  std::string guard() {
    std::string text = one_of({"", "", "n != 1 && "});
    text += bound();
    return choose_(3) == 0 ? text + " && " + bound() : text;
  }

  std::string edge(int from, const std::string& condition) {
    const std::string sent = one_of({"", "", " :: sync news!", " :: sync rush!", " :: sync news?"});
    return fmt::format("L{} -> L{} :: guard {}{} :: update x = 0, {}\n", from, 1 - from, condition,
                       sent, one_of({"y = 0", "y = 1", "n = (n + 1) % 3"}));
  }

  std::string location_at(int number) {
    std::string text = fmt::format("location L{} :: invariant ", number);
    text += one_of({"true", "x <= 2", "x < 3", "x <= 2 + n", "x <= 3 && x - y <= 4"});
    text += one_of({"", "", " && y' == 0", " && y' == n", " && y' == -1"});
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

TEST(ClosedForm, GivesTheRunsOfScansOnRandomNetworks) {
  std::size_t compared_rows = 0;
  for_random_models(bounded_network, 40, [&](const RandomModel& model) {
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
  EXPECT_THAT(race_fault_of(with_receiver(1, " :: guard list[i] == 0")), HasSubstr("index"));
}

}  // namespace
}  // namespace sosie::test
