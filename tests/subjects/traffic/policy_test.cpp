// Policies without SUMO: their files, their operators, and what they ask of the lights.

#include "campaigns.hpp"
#include "subjects/traffic/light_override.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using namespace traffic;

const std::string jam = "jam|10|all|NV(-32#3)+AW(b)|G|30|5|a b|2*NV(a)|g";

Reply list(const std::string& text, const Words& options = {}) {
  const TempFile file("policy.xml", text);
  return sosie(Words{"mutate", file.path(), "--list"} + options);
}

Words replacements(const std::string& op) {
  const json report =
      json::parse(list(policies_of({jam}), {"--operators", op, "--json", "--values", "x+1"}).out);
  Words changes;
  for (const json& mutant : report.at("mutants")) {
    changes.push_back(mutant.at("after"));
  }
  return changes;
}

TEST(PolicyOperators, MakeTheseMutants) {
  EXPECT_THAT(replacements("AR"),
              ElementsAre("ambulance", "all", "all", "follow-all", "follow-current(1)"));
  EXPECT_THAT(replacements("VR"), ElementsAre("ALL", "a", "b", "-32#3", "ALL", "a", "-32#3", "b",
                                              "-32#3", "a", "-32#3", "ALL", "b"));
  EXPECT_THAT(replacements("VD"), ElementsAre("AW(b)", "NV(-32#3)", "", "", "2"));
  EXPECT_THAT(replacements("NCR"), ElementsAre("11", "31", "6", "3"));
  EXPECT_THAT(replacements("ROR"), ElementsAre("E", "GE", "L", "LE"));
  EXPECT_THAT(replacements("AOR"), ElementsAre("*", "-", "/", "+", "-", "/"));
  EXPECT_THAT(replacements("FR"), ElementsAre("AW", "NV", "AW", "r", "y"));
  EXPECT_EQ(replacements("NVE").size(), 4);
}

TEST(PolicyFiles, MeanTheSameHoweverTheyAreLaidOut) {
  const std::string text = policies_of({jam});
  const auto meaning = [](const std::string& version) {
    return meaning_of(read_policies({"policy.xml", version}));
  };
  for (const auto& [part, other] : std::map<std::string, std::string>{
           {"><", ">\r\n\t<!-- note -->\r\n<"},
           {"\"", "'"},
           {">30<", ">\n  30.0 <"},
           {">G<", ">g<"},
           {"+", " + "},
           {"<policySet>", "<?xml version=\"1.0\"?>\n<policySet>"}}) {
    EXPECT_EQ(meaning(replace_all(text, part, other)), meaning(text)) << other;
  }
  EXPECT_NE(meaning(replace_all(text, ">30<", ">31<")), meaning(text));
}

TEST(PolicyFiles, ErrorsNameTheirLine) {
  const std::vector<std::array<std::string, 3>> faults = {
      {">G<", ">GT<", "`GT` is no operator"},
      {">g<", ">green<", "`green` is no light"},
      {"AW(b)", "AX(b)", "AX"},
      {"AW(b)", "AW(b", "never closed"},
      {">30<", ">3 0<", "the end of the formula"},
      {"<time>5", "<time>-5", "a whole number from 0"},
      {"priority=\"10\"", "", "priority"},
      {"<light>g</light>", "<lihgt>g</lihgt>", "lihgt"},
      {"</factor>", "</factr>", "XML"},
      {"<light>g</light>", "<light>g</light><light>r</light>", "light"}};
  for (const auto& [part, other, cause] : faults) {
    const Reply reply = list(replace_all(policies_of({jam}), part, other));
    EXPECT_EQ(reply.status, 2) << other;
    EXPECT_THAT(reply.messages.substr(0, reply.messages.find('\n')),
                AllOf(HasSubstr("policy.xml:2:"), HasSubstr(cause)));
  }
  EXPECT_THAT(list(policies_of({jam, jam})).messages,
              HasSubstr("policy.xml:3:13: error: there is already a policy `jam`"));
}

/// The approaches a, b and c meet at one junction, and d ends at another of the same light.
const traffic::Network crossing{
    .sumo_version = "",
    .edges = {},
    .types = {},
    .approaches = {{"a", 0}, {"b", 0}, {"c", 0}, {"d", 1}},
    .lights = {{"light", {{0}, {1}, {2}, {3}}, {"GGrG", "yyrG", "rrGr", "rryr"}}},
    .junctions = 2};

/// As many vehicles on every edge, all of them bound for `d`.
class Queue final : public Traffic {
 public:
  std::vector<std::string> vehicles_on(const std::string& /*edge*/,
                                       const std::string& /*vehicles*/) override {
    return Words(length, "car");
  }
  double count_on(const std::string& /*edge*/, const std::string& /*vehicles*/) override {
    return static_cast<double>(length);
  }
  double waiting_on(const std::string& /*edge*/, const std::string& /*vehicles*/) override {
    return 0;
  }
  std::optional<std::vector<std::size_t>> approaches_ahead(const std::string& /*vehicle*/,
                                                           std::int64_t /*edges*/) override {
    return {{3}};
  }

  std::size_t length = 0;
};

/// After each tick, for a queue with these digits as its lengths.
std::string requests_for(const Words& rows, const std::string& lengths) {
  const Source source{"policy.xml", policies_of(rows)};
  const Policies policies = read_policies(source);
  const PolicyVariants variants = PolicyVariants::of({&policies});
  Controller controller(crossing, variants);
  Queue queue;
  Words light_requests;
  for (const char length : lengths) {
    queue.length = static_cast<std::size_t>(length - '0');
    controller.observe(queue);
    light_requests.push_back(controller.requests_of(0));
  }
  return join(light_requests, " ");
}

TEST(Policies, FireOnceTheFormulaHasHeldAndLastTheirTime) {
  EXPECT_EQ(requests_for({"p|1|all|NV(a)|GE|2|2|a|NV(a)|g"}, "2123000"),
            ".... .... .... grr. grr. grr. ....");
}

TEST(Policies, SetTheirLights) {
  EXPECT_EQ(requests_for({"p|1|all|1|E|1|0|a|1|r"}, "0"), "r...");
  EXPECT_EQ(requests_for({"p|1|all|1|E|1|0|a|1|y"}, "0"), "yyy.");
  EXPECT_EQ(requests_for({"p|1|all|1|E|1|0|all|1|r"}, "0"), "rrrr");
  EXPECT_EQ(requests_for({"p|1|all|NV(a)|G|0|0|follow-all|1|g"}, "10"), "...g ....");
}

TEST(Policies, TheLowerNumberWinsEachJunction) {
  EXPECT_EQ(requests_for({"p|2|all|1|E|1|0|a d|9|g", "q|1|all|NV(a)|G|0|0|b|1|g"}, "010"),
            "grrg rgrg grrg");
}

/// For one approach that is green for four ticks, while the program shows a state throughout.
std::string states_for(const LightRequests& light_requests, std::int64_t amber,
                       const std::string& program) {
  LightOverride light_override(crossing, crossing.lights[0], amber, program);
  light_override.request_lights(light_requests);
  Words states;
  while (states.size() < 4 || !light_override.can_hand_back(program)) {
    states.push_back(light_override.advance(program));
    if (states.size() == 4) {
      light_override.request_lights("....");
    }
  }
  return join(states, " ");
}

TEST(LightOverride, PassesThroughAmberBothWays) {
  EXPECT_EQ(states_for("rrg.", 2, "GGrG"), "yyrG yyrG rrGG rrGG rryG rryG GGrG");
  EXPECT_EQ(states_for("rrg.", 0, "GGrG"), "rrGG rrGG rrGG rrGG");
}

TEST(LightOverride, AnExtendedGreenEndsInAmberWhereverTheProgramIs) {
  for (const std::string program : {"rrGG", "yyrG", "ssGG"}) {
    LightOverride light_override(crossing, crossing.lights[0], 2, "GGrG");
    light_override.request_lights("ggrg");
    light_override.advance("GGrG");
    light_override.request_lights("....");
    EXPECT_FALSE(light_override.can_hand_back(program));
    EXPECT_EQ(light_override.advance(program), "yyrG");
    EXPECT_EQ(light_override.advance(program), "yyrG");
    EXPECT_THAT(light_override.advance(program), Not(HasSubstr("y")));
  }
}

TEST(LightOverride, StreamsThatTheProgramKeepsApartMustYield) {
  EXPECT_THAT(states_for("ggr.", 0, "rrGr"), testing::StartsWith("GGrr"));
  EXPECT_THAT(states_for("grg.", 0, "rrGr"), testing::StartsWith("grgr"));
}

}  // namespace
}  // namespace sosie::test
