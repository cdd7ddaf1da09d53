// Edges of a CTMC whose probabilities are shares of their rate, as converters from PRISM write
// them.

#include <cmath>

#include "formats/jani_models.hpp"
#include "formats/read.hpp"

namespace sosie::test::jani_models {
namespace {

/// While `name` is 0, the destination of each share sets it: the first to 1, the next to 2.
json edge_of_shares(const char* name, const json& rate, const std::vector<json>& shares) {
  std::vector<json> destinations;
  destinations.reserve(shares.size());
  for (const json& share : shares) {
    destinations.push_back(destination({set(name, destinations.size() + 1)}, op(share, "/", rate)));
  }
  return edge(op(name, "=", 0), destinations, {{"rate", {{"exp", rate}}}});
}

json chain_of_shares(const json& rate, const std::vector<json>& shares) {
  return model("ctmc", {variable("x", "int", 0), variable("two", "int", 2)},
               {automaton("one", {edge_of_shares("x", rate, shares)})});
}

bool keeps_rate_of_edge(const json& made) {
  Sources sources;
  const std::unique_ptr<Reader> reader = read_model(sources.add("made.jani", made.dump()), {});
  return reader->model().chain().modules.at(0).commands.at(0).rate.has_value();
}

TEST(JaniRates, SharesOfASumBecomeTheRatesOfBranches) {
  const json three = op("two", "+", 1);
  const json made = chain_of_shares(op(5, "+", op(three, "+", "two")), {5, three, "two"});
  EXPECT_FALSE(keeps_rate_of_edge(made));
  EXPECT_TRUE(has_value(made.dump(), "P=? [ F<=0.1 x=2 ]", 0.3 * (1 - std::exp(-1))));
  EXPECT_FALSE(keeps_rate_of_edge(chain_of_shares(three, {three})));

  json with_real = made;  // a real variable may hold a difference that was rounded below 0
  with_real["variables"][1]["type"] = "real";
  EXPECT_TRUE(keeps_rate_of_edge(with_real));
}

TEST(JaniRates, OtherSharesMustStillSumToOne) {
  const json sum = op("two", "+", 3);
  for (const std::vector<json>& shares :
       {std::vector<json>{"two"}, {"two", 4}, {"two", 3, 1}, {sum, sum}}) {
    EXPECT_THAT(
        sosie_on("check", chain_of_shares(sum, shares).dump(), {"-p", "P=? [ F x>0 ]"}).messages,
        HasSubstr("not 1"));
  }
}

TEST(JaniRates, AShareOfAnotherSumIsAProbability) {
  json made = chain_of_shares(op("two", "+", 3), {"two", 3});
  made["automata"][0]["edges"][0]["rate"]["exp"] = op("two", "+", 8);
  EXPECT_TRUE(has_value(made.dump(), "P=? [ F<=0.1 x=1 ]", 0.4 * (1 - std::exp(-1))));
}

TEST(JaniRates, AShareMayBeRoundedBelowZero) {
  // In doubles, 1 - 0.9 - 0.1 is about -3e-17.
  for (const json& tiny : {op(op(1, "-", 0.9), "-", 0.1), op(op(1, "+", -0.9), "+", -0.1),
                           op(op(op("two", "/", 2), "+", -0.9), "+", -0.1), json(-3e-17)}) {
    const json rest = op("two", "*", tiny);
    const json chain = chain_of_shares(op("two", "+", rest), {"two", rest});
    EXPECT_EQ(outcome(chain.dump(), "P=? [ F x=1 ]"), 1) << tiny;
  }
}

TEST(JaniRates, SharesCombineWithProbabilitiesInAProduct) {
  json sender = edge_of_shares("x", op("two", "+", 3), {"two", 3});
  sender["action"] = "a";
  const json receiver =
      edge(true, {destination({set("y", "x", 1)}, 0.5), destination({set("y", 9)}, 0.5)},
           {{"action", "a"}, {"rate", {{"exp", 2}}}});
  json made =
      model("ctmc", {variable("x", "int", 0), variable("y", "int", 0), variable("two", "real", 2)},
            {automaton("sender", {sender}), automaton("receiver", {receiver})});
  made["system"]["syncs"] = json::parse(R"([{"synchronise": ["a", "a"]}])");
  EXPECT_TRUE(has_value(made.dump(), "P=? [ F<=0.1 y=2 ]", 0.6 * 0.5 * (1 - std::exp(-1))));
}

}  // namespace
}  // namespace sosie::test::jani_models
