// UPPAAL's forms of query.

#include <cmath>

#include "campaigns.hpp"
#include "networks.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// A for 2, then B for no time, then C for 3, then D for ever.
const std::string& stages() {
  static const std::string model = network(R"(
    clock t, cost; int n;
    template P
    clock x;
    location A :: invariant x <= 2 && cost' == 5
    location B :: committed
    location C :: invariant x <= 3
    location D :: invariant cost' == 0
    A -> B :: guard x == 2 :: update x = 0, n++
    B -> C :: update n++
    C -> D :: guard x == 3 :: update n++, cost += 100)");
  return model;
}

std::string coin_toss(const std::string& queries = "") {
  return network(R"(
    const int heads = 3; clock t;
    template P
    location A :: rate 1
    location H
    location T
    branchpoint b
    A -> b
    b -> H :: weight heads
    b -> T :: weight 1
    )" + queries);
}

void expect_outcomes(const std::vector<std::pair<std::string, double>>& cases) {
  for (const auto& [query, expected] : cases) {
    EXPECT_NEAR(outcome(stages(), query), expected, 1e-9) << query;
  }
}

TEST(Queries, SeeWhatHappensDuringADelay) {
  expect_outcomes({{"Pr[<=9](<> P.x == 1.5 && P.A)", 1},
                   {"Pr[<=9](<> P.A && P.x >= 2)", 1},
                   {"Pr[<=9](<> P.A && P.x > 2)", 0},
                   {"Pr[<=9]([] P.C imply P.x < 3)", 0},
                   {"Pr[<=9](<> t > 8.5)", 1},
                   {"Pr[<=9](<> t >= 9)", 1},
                   {"Pr[<=9](<> t > 9)", 0},
                   {"Pr[<=9](<> P.B)", 1},
                   {"Pr[<=9](t < 4 U P.D)", 0},
                   {"Pr[<=9](t <= 5 U P.D)", 1},
                   {"E[<=4; 3](max: cost)", 12},
                   {"E[<=4; 3](max: P.A * P.x)", 2},
                   {"E[<=4; 3](min: P.x - t)", -2}});
}

TEST(Queries, AreBoundedByCostsAndBySteps) {
  expect_outcomes({{"Pr[cost<=9.9](<> P.B)", 0},
                   {"Pr[cost<=10](<> P.C)", 1},
                   {"Pr[cost<=50](<> P.D)", 0},
                   {"Pr[cost<=200]([] n < 4)", 1},
                   {"E[cost<=11; 3](max: t)", 3},
                   {"E[cost<=50; 3](max: cost)", 13},
                   {"Pr[#<=0](<> P.A)", 1},
                   {"Pr[#<=1](<> P.C)", 0},
                   {"Pr[# <= 1 + 1](<> P.C)", 1},
                   {"E[#<=2; 3](max: t)", 2},
                   {"Pr[#<=9]([] n <= 3)", 1}});
}

TEST(Queries, NestInMitl) {
  expect_outcomes({{"Pr(<>[0,2] P.B)", 1},
                   {"Pr(<>[2,2] P.C)", 1},
                   {"Pr(<>[2.1,9] P.B)", 0},
                   {"Pr(<>[0,9] ([][0,2.9] P.C))", 1},
                   {"Pr(<>[0,9] ([][0,3.1] P.C))", 0},
                   {"Pr([][0,9] (P.B imply (<>[0,3] P.D)))", 1},
                   {"Pr([][0,9] (P.B imply (<>[0,2.9] P.D)))", 0},
                   {"Pr((P.A U[0,9] P.C))", 0},
                   {"Pr((P.A U[1,9] (P.B U[0,0] P.C)))", 1},
                   {"Pr((P.B R[0,9] n < 2))", 1},
                   {"Pr((P.C R[0,9] n < 2))", 0},
                   {"Pr(X P.B)", 1},
                   {"Pr(X (X P.C))", 1},
                   {"Pr(<>[0,9] (P.A && (X P.C)))", 0},
                   {"Pr(<>[0,9] (P.C && (X P.D)))", 1},
                   {"Pr(<>[0,9] ([][0,1] cost >= 11 && cost <= 12.5))", 1},
                   {"Pr(forall (i : int[1,3]) (<>[0,5] n == i))", 1},
                   {"Pr(!(<>[0,1] P.B) && (<>[0,6] P.D))", 1}});
}

TEST(Queries, SeeEveryStateAtTheMomentWhenAWindowOpens) {
  for (const auto& [formula, expected] :
       std::vector<std::pair<std::string, double>>{{"<>[2,3] P.A", 1},
                                                   {"<>[2,2] P.B", 1},
                                                   {"P.A U[2,3] P.B", 1},
                                                   {"[][2,3] !P.B", 0},
                                                   {"<>[2.001,3] P.B", 0},
                                                   {"<>[3,4] t < 3", 0},
                                                   {"<>[3,4] t <= 3", 1},
                                                   {"<>[1,3] t > 3", 0},
                                                   {"<>[1,3] t >= 3", 1},
                                                   {"<>[2,4] t < 2", 0}}) {
    expect_outcomes(
        {{"Pr(" + formula + ")", expected}, {"Pr((" + formula + ") && (<>[0,9] P.D))", expected}});
  }
}

TEST(Queries, SeeTheEndOfManyChangesAtOneMoment) {
  const std::string model = network(R"(
    clock x; int n; bool is_odd;
    template P
    location A :: invariant x <= 5
    location B :: committed
    location C
    A -> B :: guard x >= 5
    B -> B :: guard n < 1000 :: update n++, is_odd = !is_odd
    B -> C :: guard n == 1000)");
  EXPECT_EQ(outcome(model, "Pr((<>[0,5] P.C) && (<>[0,9] is_odd))"), 1);
}

TEST(Queries, InMitlHaveTheirProbability) {
  EXPECT_TRUE(has_value(coin_toss(), "Pr(<>[0,1] ([][0,5] P.H))", 0.75 * (1 - std::exp(-1))));
  EXPECT_TRUE(has_value(coin_toss(), "Pr((P.A U[1,2] P.T))", 0.25 * (std::exp(-1) - std::exp(-2))));
}

TEST(Queries, FixTheirRunsUnlessTheCommandLineDoes) {
  EXPECT_EQ(check_model(coin_toss(), "Pr[<=1; 123](<> P.H)").runs, 123);
  EXPECT_EQ(check_model(coin_toss(), "E[<=1; 45](max: P.H)").runs, 45);
  EXPECT_EQ(check_model(coin_toss(), "E[<=1; 45](max: P.H)", {"--runs", "7"}).runs, 7);
}

TEST(Queries, KnowTheRangeOfAnIntOnlyIfItIsDeclared) {
  const auto method_for = [](const std::string& declaration) {
    std::string model = coin_toss();
    model.insert(model.find("<declaration>") + std::string("<declaration>").size(), declaration);
    return check_model(model, "E[<=1; 45](max: level + 1)").method;
  };
  EXPECT_EQ(method_for("int level;"), estimation::Method::student_t);
  EXPECT_EQ(method_for("int[-100000, 100000] level;"), estimation::Method::betting);
}

TEST(Queries, TestAThresholdSequentially) {
  const estimation::GoalResult result = check_model(coin_toss(), "Pr[<=99](<> P.H) >= 0.7");
  EXPECT_EQ(result.method, estimation::Method::confidence_sequence);
  EXPECT_EQ(result.verdict, estimation::Verdict::holds);
  EXPECT_EQ(check_model(coin_toss(), "Pr[<=99](<> P.H) <= 0.7").verdict,
            estimation::Verdict::fails);
}

TEST(Queries, CompareTwoProbabilities) {
  const std::string query = "Pr[<=99](<> P.H) >= Pr[#<=1](<> P.T)";
  const estimation::GoalResult result = check_model(coin_toss(), query);
  EXPECT_EQ(result.verdict, estimation::Verdict::holds);
  EXPECT_TRUE(result.interval.contains(0.5));
  EXPECT_NEAR(check_model(coin_toss(), query, {"--runs", "100000"}).estimate.value(), 0.5,
              4.5 * std::sqrt(0.75 / 100'000));
  EXPECT_EQ(check_model(coin_toss(), "Pr[<=0.2](<> P.H) >= Pr[<=99](<> P.T)").verdict,
            estimation::Verdict::fails);
  const estimation::GoalResult tie = check_model(coin_toss(), query, {"--set", "heads=1"});
  EXPECT_EQ(tie.verdict, estimation::Verdict::undecided);
  EXPECT_TRUE(tie.interval.contains(0) && tie.interval.within({-0.02, 0.02}));
}

TEST(Queries, ThatCannotBeAnsweredStopNoOthers) {
  const std::string others = R"(query A[] not deadlock
    query // a heading
    query strategy S = minE(t) [<=9] : <> P.H
    query Pr[<=9](<> P.H) under S
    query P.A --> P.H
    query simulate [<=1] {t}
    query Pr[<=99](<> !P.A)
    )";
  const Reply skipping = sosie_on("check", coin_toss(others));
  EXPECT_EQ(skipping.status, 0);
  EXPECT_THAT(skipping.out, HasSubstr("Pr[<=99](<> !P.A)\n  1.0"));
  EXPECT_THAT(skipping.messages, AllOf(HasSubstr("queries 1, 4 skipped: an exhaustive query"),
                                       HasSubstr("queries 2, 3 skipped: a query about a strategy"),
                                       HasSubstr("query 5 skipped")));
  const Reply wrong = sosie_on("check", coin_toss("query Pr[<=9](<> P.Heads)\n" + others));
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.messages, HasSubstr("`P` has no location or variable `Heads`"));
  EXPECT_EQ(wrong.out, skipping.out);
  const Reply asked = sosie_on("check", coin_toss(others), {"-p", "3"});
  EXPECT_EQ(asked.status, 2);
  EXPECT_THAT(asked.messages, HasSubstr("error: a query about a strategy is not supported"));
}

TEST(Queries, ThatMeetAFaultStopNoOthers) {
  const Reply reply = sosie_on("check", network(R"(
    clock x;
    template P
    location A :: invariant x <= 5
    query Pr[<=9](<> x > 7)
    query Pr[<=4](<> x > 3))"));
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.out, AllOf(HasSubstr("Pr[<=4](<> x > 3)\n  1.0"), Not(HasSubstr("x > 7"))));
  EXPECT_THAT(reply.messages, HasSubstr("Pr[<=9](<> x > 7) has no answer: time-lock"));
}

TEST(Queries, ComeFromAQueryFile) {
  const TempFile model("model.xml", stages());
  const std::string queries =
      model.beside("model.q",
                   "//This file was generated\r\n\r\n/*\r\nPr[<=1](<> P.D)\r\n*/\r\n"
                   "Pr[#<=2](<> P.C \\\r\n  && n == 2)\r\nE<> P.D\r\n\r\n"
                   "E[<=9; 5] /* in\r\n all */ (max: n) // counts\r\n");
  const json report = json_of({"check", model.path(), "--properties", queries});
  ASSERT_EQ(report["results"].size(), 2);
  EXPECT_EQ(report["results"][0]["property"], "Pr[#<=2](<> P.C && n == 2)");
  EXPECT_EQ(report["results"][0]["estimate"], 1);
  EXPECT_EQ(report["results"][1]["estimate"], 3);
  EXPECT_EQ(report["skipped"].size(), 1);
}

TEST(Queries, HaveAHistogramOfHittingTimes) {
  const estimation::GoalResult result =
      check_model(stages(), "Pr[<=9; 20](<> cost >= 4)", {"--report", "/dev/null"});
  EXPECT_EQ(result.distribution.value().of, estimation::Distribution::Of::times_reached);
  const auto bins = result.distribution.value().histogram.bins();
  ASSERT_EQ(bins.size(), 1);
  EXPECT_EQ(bins[0].count, 20);
  EXPECT_NEAR(bins[0].low, 0.8, 0.01);
}

TEST(SimulateQueries, FeedTheTable) {
  const std::string rows = "0,0,0,1\n0,2,10,1\n0,2,10,0\n0,3,11,0\n";
  for (const char* query : {"simulate [<=3] {cost, 1*P.A}", "simulate 1 [<=3] {cost, 1*P.A,}"}) {
    EXPECT_EQ(sosie_on("simulate", stages(), {"-p", query, "--csv"}).out,
              "run,time,cost,1*P.A\n" + rows);
  }
  EXPECT_THAT(sosie_on("simulate", stages(), {"-p", "simulate [#<=1; 3] {n}", "--csv"}).out,
              testing::EndsWith("\n2,0,0\n2,2,1\n"));
}

TEST(SimulateQueries, KeepTheRunsThatReachACondition) {
  const std::string model =
      coin_toss("query E<> P.T\nquery simulate [<=99; 1000] {P.T, P.H} : 5 : P.T");
  const Reply reply = sosie_on("simulate", model, {"--csv"});
  const Words lines = split(trim(reply.out), '\n');
  EXPECT_EQ(std::ranges::count_if(lines, [](auto& line) { return line.ends_with("true,false"); }),
            5);
  EXPECT_THAT(reply.out, Not(HasSubstr("false,true")));
  EXPECT_THAT(reply.messages, HasSubstr("5 of "));
}

}  // namespace
}  // namespace sosie::test
