// Each rule of a race, on a model that is small enough for its answer to be worked out by hand.

#include <cmath>

#include "networks.hpp"

namespace sosie::test {
namespace {

/// One process that goes from A to B.
std::string one_move(const std::string& location, const std::string& edges) {
  return network("clock x; bool b;\nurgent broadcast chan now;\ntemplate P\nlocation A" + location +
                 "\nlocation B\nlocation C\n" + edges);
}

TEST(Delays, AreUniformFromTheGuardToTheInvariant) {
  const std::string model = one_move(" :: invariant x <= 6", "A -> B :: guard x >= 2");
  EXPECT_TRUE(has_value(model, "Pr[<=3](<> P.B)", 0.25));
  EXPECT_EQ(outcome(model, "Pr[<=2](<> P.B)"), 0);
  EXPECT_EQ(outcome(model, "Pr[<=6](<> P.B)"), 1);
}

TEST(Delays, StayUniformIfTheLocationAlsoHasARate) {
  EXPECT_TRUE(
      has_value(one_move(" :: invariant x < 4 :: rate 100", "A -> B"), "Pr[<=1](<> P.B)", 0.25));
}

TEST(Delays, AreExponentialAfterTheGuardWithoutABound) {
  EXPECT_TRUE(has_value(one_move(" :: rate 1 : 2", "A -> B :: guard x > 3"), "Pr[<=4](<> P.B)",
                        1 - std::exp(-0.5)));
}

TEST(Delays, FollowARateThatAnotherProcessChanges) {
  const std::string model = network(R"(
    int speed = 0;
    template P
    location A :: rate speed
    location B
    A -> B
    template Q
    clock x;
    location A :: invariant x <= 1
    A -> A :: guard x == 1 :: update x = 0, speed++)");
  EXPECT_TRUE(has_value(model, "Pr[<=2.25](<> P.B)", 1 - std::exp(-1.5)));
}

TEST(Delays, TakeABoundOnAStoppedClockForNone) {
  EXPECT_TRUE(has_value(one_move(" :: invariant x' == 0 && x <= 0 :: rate 2", "A -> B"),
                        "Pr[<=1](<> P.B)", 1 - std::exp(-2)));
}

TEST(Delays, CountNoReceivingEdge) {
  const std::string model =
      one_move(" :: invariant x <= 4", "A -> C :: sync now?\nA -> B :: guard x >= 2");
  EXPECT_TRUE(has_value(model, "Pr[<=3](<> P.B)", 0.5));
}

TEST(Delays, EndWithAGuardThatClosesBeforeTheInvariant) {
  const std::string model = one_move(" :: invariant x <= 10", "A -> B :: guard x >= 1 && x <= 3");
  EXPECT_TRUE(has_value(model, "Pr[<=1.5](<> P.B)", 0.25));
  EXPECT_EQ(outcome(model, "Pr[<=3](<> P.B)"), 1);
}

TEST(Delays, AreDrawnAgainInAGapBetweenGuards) {
  const std::string model =
      one_move(" :: invariant x <= 4", "A -> B :: guard x <= 1\nA -> C :: guard x >= 3");
  EXPECT_TRUE(has_value(model, "Pr[<=4](<> P.B)", 0.25));
  EXPECT_TRUE(has_value(model, "Pr[<=3.5](<> P.C)", 0.375));
}

TEST(Delays, MayMissAGuardIfTheyAreExponential) {
  EXPECT_TRUE(has_value(one_move(" :: rate 1", "A -> B :: guard x < 1 || (x > 2 && x < 3)"),
                        "Pr[<=9](<> P.B)", 1 - std::exp(-2)));
}

TEST(Delays, HaveTheEndOfAnInvariantWithOr) {
  const std::string model = one_move(" :: invariant x <= 2 || b || (x >= 1 && x <= 4)", "A -> B");
  EXPECT_TRUE(has_value(model, "Pr[<=1](<> P.B)", 0.25));
}

TEST(Delays, KeepTheirDistributionHoweverOftenTheyAreDrawnAgain) {
  const std::string model = network(R"(
    int noise;
    template P
    clock x;
    location A :: invariant x <= 5
    location B
    A -> B :: guard x >= 1 && noise >= 0
    template Q
    location A :: rate 10
    A -> A :: update noise = 1 - noise)");
  EXPECT_TRUE(has_value(model, "Pr[<=2](<> P.B)", 0.25));
}

TEST(Race, IsWonByTheLeastDelay) {
  const std::string model = network(R"(
    int first;
    template P(const int[1,3] id)
    location A :: rate id
    location B
    A -> B :: update first = first == 0 ? id : first)");
  EXPECT_TRUE(has_value(model, "Pr[<=99](<> first == 2)", 2.0 / 6));
}

TEST(Race, BreaksATieAmongProcessesAndThenAmongEdges) {
  const std::string model = network(R"(
    clock x; int first;
    template P
    location A :: invariant x <= 1
    location B
    A -> B :: select i : int[1,3] :: guard x == 1 :: update first = first == 0 ? i : first
    A -> B :: guard x == 1 :: update first = first == 0 ? 4 : first
    template Q
    location A :: invariant x <= 1
    location B
    A -> B :: guard x == 1 :: update first = first == 0 ? 5 : first)");
  EXPECT_TRUE(has_value(model, "Pr[<=1](<> first == 5)", 0.5));
  EXPECT_TRUE(has_value(model, "Pr[<=1](<> first == 4)", 0.125));
}

TEST(SlowRace, KeepsTiesThatRoundingWouldBreak) {
  // Three times 0.1 is above 0.3, and the start is a random number.
  const std::string model = network(R"(
    broadcast chan go; int fast, slow, behind;
    template Starter
    location A :: rate 0.01
    location B
    A -> B :: sync go!
    template P(const double period, int &count, const bool looks)
    clock x;
    location A
    location B :: invariant x <= period
    location C
    A -> B :: sync go? :: update x = 0
    B -> B :: guard x == period && count < 300 :: update x = 0, count++, behind += looks && count == 100 && fast < 300
    B -> C :: guard x == period && count == 300
    ---
    F = P(0.1, fast, false); S = P(0.3, slow, true);
    system Starter, F, S;)");
  EXPECT_TRUE(has_value(model, "Pr[#<=700](<> behind == 1)", 0.5));
}

TEST(Race, TakesEdgesAtExactlyTheBound) {
  const std::string model = network(R"(
    int n;
    template P
    clock x;
    location A :: invariant x <= 0.1
    A -> A :: guard x == 0.1 :: update x = 0, n++)");
  EXPECT_EQ(outcome(model, "E[<=0.3; 3](max: n)"), 3);
  EXPECT_EQ(outcome(model, "E[<=10; 3](max: n)"), 100);
}

TEST(Race, TellsStrictBoundsFromOthers) {
  EXPECT_EQ(outcome(one_move("", "A -> B :: guard x >= 5 :: sync now!"), "Pr[<=5](<> P.B)"), 1);
  EXPECT_EQ(outcome(one_move("", "A -> B :: guard x > 5 :: sync now!"), "Pr[<=5](<> P.B)"), 0);
  EXPECT_EQ(outcome(one_move("", "A -> B :: guard x > 5 :: sync now!"), "Pr[<=5.000001](<> P.B)"),
            1);
  for (const char* pair : {"x <= 5\nA -> B :: guard x > 5", "x < 5\nA -> B :: guard x >= 5"}) {
    EXPECT_THAT(race_fault_of(std::string("clock x;\ntemplate P\nlocation A :: invariant ") + pair +
                              "\nlocation B"),
                HasSubstr("time-lock: the invariant of `A` lets no more time pass"));
  }
}

TEST(Branchpoints, AreResolvedByWeightInOneTransition) {
  const std::string model = network(R"(
    broadcast chan c; int w = 3, n;
    template P
    location A :: urgent
    location B
    location C
    branchpoint b
    branchpoint d
    A -> b :: update n = 1, w = 100
    b -> B :: weight w :: sync c! :: update n *= 10
    b -> d :: weight 1
    d -> C :: select i : int[1,2] :: weight i :: update n = -i
    template Q
    location A
    location B
    A -> B :: sync c?)");
  EXPECT_TRUE(has_value(model, "Pr[#<=1](<> P.B && Q.B && n == 10)", 0.75));
  EXPECT_TRUE(has_value(model, "Pr[#<=1](<> P.C && Q.A && n == -2)", 0.25 * 2 / 3));
}

TEST(Broadcasts, ReadTheOldStateAndUpdateInTheOrderOfTheSystem) {
  const std::string model = network(R"(
    broadcast chan c; int n = 1;
    template S
    location A :: urgent
    location B
    A -> B :: sync c! :: update n = 2
    A -> A :: sync c? :: update n = -1
    template R(const int digit)
    location A
    location B
    A -> B :: guard n == 1 && digit != 5 :: sync c? :: update n = 10 * n + digit
    ---
    A = R(3); B = R(4); C = R(5);
    system B, C, S, A;)");
  EXPECT_THAT(rows_of(model, {"n", "C.A"}, "1"),
              ElementsAre("0,1,true", "0,243,true", "1,243,true"));
}

TEST(Broadcasts, ReachOnlyReceiversWhoseClockGuardHolds) {
  const std::string model = network(R"(
    broadcast chan c; clock x;
    template S
    location A :: invariant x <= 4
    location B
    A -> B :: sync c!
    template R
    location A
    location B
    location C
    A -> B :: guard x > 1 :: sync c?
    A -> C :: guard x > 3 :: sync c?)");
  EXPECT_TRUE(has_value(model, "Pr[<=4](<> S.B && R.A)", 0.25));
  EXPECT_TRUE(has_value(model, "Pr[<=4](<> R.C)", 0.125));
}

TEST(BinaryChannels, NeedAReceiverAndTakeOneUniformly) {
  const std::string model = network(R"(
    chan c[2]; clock x; int which = 1;
    template S
    location A :: invariant x <= 6
    location B
    A -> B :: sync c[which]!
    template R(const int[0,2] id)
    location A
    location B
    A -> B :: guard x >= 2 :: sync c[id > 0]?
    A -> B :: guard x >= 2 && id == 1 :: sync c[1]?)");
  EXPECT_TRUE(has_value(model, "Pr[<=3](<> S.B)", 0.25));
  EXPECT_TRUE(has_value(model, "Pr[<=6](<> R(2).B)", 0.5));
  EXPECT_EQ(outcome(model, "E[<=9; 3](max: sum (i : int[0,2]) R(i).B)"), 1);
}

TEST(BinaryChannels, WakeASenderWhenItsReceiverArrives) {
  const std::string model = network(R"(
    urgent chan c; clock x;
    template S
    location A
    location B
    A -> B :: sync c!
    template R
    location A :: invariant x <= 2
    location B
    location C
    A -> B :: guard x == 2
    B -> C :: sync c?)");
  EXPECT_THAT(rows_of(model, {"S.B"}, "3"), ElementsAre("0,false", "2,false", "2,true", "3,true"));
}

TEST(UrgentChannels, CutADrawnDelayShort) {
  const std::string model =
      one_move(" :: rate 1", "A -> B :: guard x < 2\nA -> C :: guard x >= 2 :: sync now!");
  EXPECT_TRUE(has_value(model, "Pr[<=2](<> P.C)", std::exp(-2)));
}

std::string three_at_once(const std::string& kind, const std::string& system) {
  return network(R"(
    int order; broadcast chan c[3];
    chan priority default < c[0];
    template P(const int id, broadcast chan &sent)
    location A :: urgent
    location B
    A -> B :: sync sent! :: update order = 10 * order + id
    template Q
    location A :: )" +
                 kind + R"(
    location B
    A -> B :: update order = 10 * order + 3
    ---
    )" + system);
}

TEST(CommittedLocations, GoBeforeUrgentOnes) {
  const std::string system = "A = P(1, c[1]); B = P(2, c[2]); system A, B, Q;";
  EXPECT_TRUE(has_value(three_at_once("urgent", system), "Pr[<=0](<> order == 312)", 1.0 / 6));
  EXPECT_TRUE(has_value(three_at_once("committed", system), "Pr[<=0](<> order == 312)", 0.5));
}

TEST(CommittedLocations, LetAnotherProcessSendToThem) {
  const std::string model = network(R"(
    broadcast chan c; int order;
    template P
    location A :: committed
    location B
    A -> B :: sync c?
    template Q
    location A :: urgent
    location B
    A -> B :: sync c! :: update order = 10 * order + 1
    A -> B :: update order = 9
    template R
    location A :: urgent
    location B
    A -> B :: update order = 10 * order + 2)");
  EXPECT_EQ(outcome(model, "E[<=1; 3](max: order)"), 12);
}

TEST(CommittedLocations, AreReleasedByABroadcastAfterABranchpoint) {
  const std::string model = network(R"(
    broadcast chan go;
    template P
    location A :: urgent
    location B
    branchpoint b
    A -> b
    b -> B :: sync go! :: weight 1
    template Q
    location A :: committed
    location B
    A -> B :: sync go?)");
  EXPECT_EQ(outcome(model, "Pr[<=1](<> Q.B)"), 1);
}

TEST(Priorities, OrderWhatIsDueAtOnce) {
  EXPECT_EQ(outcome(three_at_once("urgent", "A = P(1, c[1]); B = P(2, c[2]); system A < Q < B;"),
                    "E[<=0; 3](max: order)"),
            231);
  EXPECT_EQ(outcome(three_at_once("urgent", "A = P(1, c[0]); B = P(2, c[2]); system A < Q < B;"),
                    "E[<=0; 3](max: order)"),
            123);
}

TEST(Clocks, HaveTheRateThatAnyProcessSets) {
  const std::string model = network(R"(
    clock t, cost; int price = 2;
    template P
    location A :: invariant t <= 1 && cost' == price
    location B :: invariant t <= 2 && cost' == price
    location C
    A -> B :: guard t == 1 :: update price = -5
    B -> C :: guard t == 2)");
  EXPECT_THAT(rows_of(model, {"cost"}, "4"), ElementsAre("0,0", "1,2", "2,-3", "4,-1"));
}

TEST(Clocks, TakeTheRateOfTheLastProcessThatSetsOne) {
  const std::string model =
      network("clock c;\ntemplate P(const int[2,3] id)\nlocation A :: invariant c' == id");
  EXPECT_EQ(outcome(model, "E[<=2; 3](max: c)"), 6);
}

TEST(Clocks, TakeDoublesRunBackwardsAndMeetBounds) {
  const std::string model = network(R"(
    clock x = 2.5, y; 
    template P
    location A :: invariant x' == -0.5 && x >= -1
    location B :: invariant x' == 3 && x - y <= 1
    location C
    A -> B :: guard x <= -1 :: update y = 0, x += -0.25
    B -> C :: guard x - y >= 1)");
  EXPECT_THAT(rows_of(model, {"P"}, "9"), ElementsAre("0,A", "7,B", "8.125,C", "9,C"));
}

TEST(Clocks, MayBeReadInFunctionsAndSetUnderConditions) {
  const std::string model = network(R"(
    clock c[3]; int running = 1;
    bool done(clock &x, double limit) { return x >= limit; }
    template P
    location A :: invariant c[1] <= 2 && forall (i : int[0,2]) i != running imply c[i]' == 0
    location B :: invariant c[running]' == 2
    A -> B :: guard done(c[1], 2) :: update running = 0)");
  EXPECT_THAT(rows_of(model, {"c"}, "3"), ElementsAre("0,0,0,0", "2,0,2,0", "3,2,3,1"));
}

TEST(Faults, OfTimeNameTheLocationTheProcessAndTheMoment) {
  EXPECT_THAT(
      race_fault_of("clock x;\ntemplate P\nlocation A :: invariant x <= 3"),
      AllOf(HasSubstr("time-lock"), HasSubstr("(at time 3, in P)"), HasSubstr("x &lt;= 3")));
  EXPECT_THAT(race_fault_of("template P\nlocation A :: committed\nA -> A :: guard false"),
              HasSubstr("time-lock: `A` is committed"));
  EXPECT_THAT(race_fault_of("clock x = 5;\ntemplate P\nlocation A :: invariant x <= 3"),
              HasSubstr("the invariant of `A` does not hold"));
  EXPECT_THAT(race_fault_of("clock x;\ntemplate P\nlocation A\nA -> A :: guard x >= 2"),
              AllOf(HasSubstr("neither a bound in its invariant nor an exponential rate"),
                    HasSubstr("at time 2")));
  EXPECT_THAT(race_fault_of("int r = -1;\ntemplate P\nlocation A :: rate r\nA -> A"),
              HasSubstr("rate is negative"));
  EXPECT_THAT(race_fault_of("template P\nlocation A :: urgent\nA -> A"),
              HasSubstr("Zeno behaviour"));
  EXPECT_THAT(race_fault_of("clock x; double d = 1;\ntemplate P\nlocation A :: invariant x <= d\n"
                            "A -> A :: guard x >= d :: update x = 0, d /= 2"),
              AllOf(HasSubstr("Zeno behaviour"), HasSubstr("at time 2")));
}

TEST(Faults, AfterTheBoundAreNone) {
  EXPECT_EQ(outcome(one_move(" :: invariant x <= 3", ""), "Pr[<=3]([] P.A)"), 1);
}

TEST(Faults, OfValuesNameTheProcessAmongThoseThatShareItsCode) {
  const auto fault_in = [](const std::string& update) {
    return race_fault_of(
        "int a[int[1,3]]; int zero; int[0,2] small; int big = 32765;\n"
        "template P(const int[1,3] id)\nclock x;\nlocation A :: invariant x <= id\n"
        "location B\nbranchpoint b\nA -> b :: guard x == id\nb -> B :: " +
        update);
  };
  EXPECT_THAT(fault_in("update small = id"),
              HasSubstr("the value 3 is outside the range from 0 to 2 (at time 3, in P(3))"));
  EXPECT_THAT(fault_in("update big += id"), HasSubstr("32768 is outside the range from -32768"));
  EXPECT_THAT(fault_in("update a[zero + id + 1] = 1"),
              HasSubstr("index 4 is out of range: the length is 3, from index 1"));
  EXPECT_THAT(fault_in("update big = 6 / (zero + 2 - id)"),
              HasSubstr("division by zero (at time 2, in P(2))"));
  EXPECT_THAT(fault_in("update x = 1.0 / zero"), HasSubstr("division by zero"));
  EXPECT_THAT(fault_in("weight 2 - id"), HasSubstr("no branch after this edge has a weight"));
  EXPECT_THAT(fault_in("weight zero - id"), HasSubstr("a weight cannot be negative"));
}

TEST(SharedCode, KeepsTheFaultsOfEachTemplateApart) {
  const std::string message = race_fault_of(R"(
    int[0,1] m, n = 1;
    template P
    location A :: urgent
    location B
    A -> B :: update m++
    template Q
    location A :: urgent
    location B
    A -> B :: update n++)");
  EXPECT_THAT(message, AllOf(HasSubstr(">n++<"), HasSubstr("in Q")));
}

TEST(SharedCode, ServesManyProcessesWithTheirOwnArguments) {
  const std::string model = network(R"(
    const int N = 300; typedef int[0,N-1] id_t; int[0,100000] total;
    template P(const id_t id)
    clock x; int count;
    location A :: invariant x <= id + 1
    A -> A :: guard x == id + 1 :: update x = 0, count++, total++)");
  int expected = 0;
  for (int period = 1; period <= 300; ++period) {
    expected += 1000 / period;
  }
  EXPECT_EQ(outcome(model, "E[<=1000; 3](max: total)"), expected);
  EXPECT_EQ(outcome(model, "E[<=1000; 3](max: P(6).count)"), 1000 / 7);
}

TEST(Runs, DependNeitherOnThreadsNorOnOtherQueries) {
  const TempFile file("model.xml", network(R"(
    clock y = 1, t; int n;
    template P(const int[1,3] id)
    clock x;
    location A :: invariant x <= id && y' == -y + n
    A -> A :: update x = 0, n = fint(random(3)))"));
  const std::string query = "E[<=5; 300](max: y)";
  const double alone = check_file(file.path(), {"-p", query, "-j", "1"}).at(0).estimate.value();
  EXPECT_EQ(check_file(file.path(), {"-p", query, "-j", "3"}).at(0).estimate, alone);
  EXPECT_NEAR(check_file(file.path(), {"-p", query, "-p", "Pr[<=9; 500](<> t * y > 7)"})
                  .at(0)
                  .estimate.value(),
              alone, 1e-9);
}

}  // namespace
}  // namespace sosie::test
