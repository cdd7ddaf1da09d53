// Whatever policies do, no signal turns from green to red without its seconds of amber.

#include <map>
#include <regex>

#include "subjects/traffic/worker/simulation.hpp"

namespace sosie::test {
namespace {

class Amber : public Simulation {
 protected:
  /// For each signal of each light, its letter in each second of a run.
  [[nodiscard]] std::map<std::string, std::string> letters_in(const std::string& policies,
                                                              const std::string& scenario,
                                                              const Words& options = {}) const {
    const std::string path = none.folder() + "/signals.xml";
    results(policies, scenario, Words{"--signals", path} + options);
    const Source source{path, content_of(path)};
    const xml::Element root = xml::read(source);
    std::map<std::string, std::string> letters;
    for (const xml::Element& light : root.children) {
      for (const xml::Element& phase : light.children) {
        const xml::Text* state = phase.attribute("state");
        for (std::size_t at = 0; state != nullptr && at < state->raw.size(); ++at) {
          letters[fmt::format("{} {}", light.required_attribute("id").raw, at)].append(
              std::stoul(phase.required_attribute("duration").raw), state->raw[at]);
        }
      }
    }
    return letters;
  }

  static int count_abrupt_reds(const std::map<std::string, std::string>& letters) {
    static const std::regex abrupt("[GgoO]y{0,2}r");
    EXPECT_FALSE(letters.empty());
    return static_cast<int>(std::ranges::count_if(
        letters, [](const auto& signal) { return std::regex_search(signal.second, abrupt); }));
  }

  /// Their times have no common factor with a cycle, so they end in every phase.
  [[nodiscard]] std::string restless(const std::string& edge, const std::string& other) const {
    return none.beside("restless.xml",
                       policies_of({fmt::format("a|1|all|NV({0})|E|1|0|{0}|1+NV(ALL)|g", edge),
                                    fmt::format("b|2|all|NV({0})|E|1|2|{0}|7|r", other),
                                    fmt::format("c|0|all|NV({0})|E|3|3|{0}|2|g", other),
                                    "d|3|all|NV(ALL)|E|7|4|all|5|y"}));
  }

  std::string sparse =
      R"(<flow id="w" end="2000" probability="0.03"><route edges="WA AB BN"/></flow>
         <flow id="s" end="2000" probability="0.03"><route edges="SD DA AW"/></flow>)";
};

TEST_F(Amber, IsShownInTheExampleUnlessItIsSwitchedOff) {
  for (const std::string run : {"0", "1", "2"}) {
    EXPECT_EQ(count_abrupt_reds(letters_in(example_policies, district, {"--run", run})), 0);
  }
  EXPECT_GT(count_abrupt_reds(letters_in(example_policies, district, {"--amber", "0"})), 0);
}

TEST_F(Amber, IsShownBetweenPoliciesAndInAnyPhase) {
  for (const std::string run : {"0", "1"}) {
    EXPECT_EQ(
        count_abrupt_reds(letters_in(restless("WA", "DA"), scenario_with(sparse), {"--run", run})),
        0);
  }
}

TEST_F(Amber, IsShownWhenAScheduleSwitchesALightThatIsHeld) {
  // The schedule and the light that follows it are in different files.
  compress("schedule.xml", R"(<additional>
      <tlLogic id="A" programID="shut" type="static"><phase duration="9" state="rrrrrr"/></tlLogic>
      <tlLogic id="A" programID="open" type="static"><phase duration="9" state="gggggg"/></tlLogic>
      <WAUT id="w" startProg="open"><wautSwitch time="120" to="shut"/>
        <wautSwitch time="140" to="open"/></WAUT></additional>)");
  const auto letters = letters_in(
      none.beside("hold.xml", policies_of({"hold|1|all|NV(ALL)|G|0|0|DA|9|r"})),
      scenario_with(
          flow,
          additional(
              R"(<include href="schedule.xml.gz"/><wautJunction wautID="w" junctionID="A"/>)")));
  EXPECT_EQ(count_abrupt_reds(letters), 0);
  EXPECT_TRUE(std::ranges::any_of(letters, [](const auto& signal) {
    return signal.first.starts_with("A") && signal.second.substr(119, 5) == "gyyyr";
  }));
}

TEST_F(Amber, IsShownByLightsThatAdapt) {
  static_cast<void>(none.beside(
      "cross.rou.xml",
      R"(<routes><flow id="a" end="900" probability="0.04" from="left0A0" to="A0right0"/>
      <flow id="b" end="900" probability="0.04" from="top0A0" to="A0right0"/></routes>)"));
  const std::string scenario = none.beside(
      "cross.sumocfg",
      R"(<configuration><n value="cross.net.xml"/><r value="cross.rou.xml"/></configuration>)");
  for (const std::string kind : {"actuated", "NEMA"}) {
    output_of(
        fmt::format("netgenerate --grid --grid.number 1 --grid.attach-length 100 --tls.set A0 "
                    "--tls.default-type {} --tls.yellow.time 3 -o {}/cross.net.xml",
                    kind, none.folder()));
    EXPECT_EQ(count_abrupt_reds(letters_in(restless("left0A0", "top0A0"), scenario)), 0) << kind;
  }
}

}  // namespace
}  // namespace sosie::test
