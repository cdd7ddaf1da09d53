// The files that a scenario would write, and those that it reads.

#include <filesystem>
#include <map>

#include "subjects/traffic/worker/simulation.hpp"

namespace sosie::test {
namespace {

class ScenarioFiles : public Simulation {
 protected:
  [[nodiscard]] std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(none.folder())) {
      files[entry.path()] = entry.is_regular_file() ? content_of(entry.path()) : "";
    }
    return files;
  }

  /// The ticks that a campaign has to simulate, with what its store has.
  [[nodiscard]] std::int64_t ticks_with_store(const std::string& scenario) const {
    const std::string policies = none.beside("p.xml", policies_of({"p|1|all|NV(WA)|G|9|0|WA|9|g"}));
    return json_of({"mutate", policies, "--tests", scenario, "--sample", "1", "--store",
                    none.folder() + "/runs.db"})
        .at("timing")
        .at("steps");
  }

  std::string one_car = R"(<vehicle id="v" depart="0"><route edges="WA"/></vehicle>)";
};

TEST_F(ScenarioFiles, NoneIsWrittenHoweverItIsAskedFor) {
  const json quiet = results(example_policies, scenario_with(flow));
  const std::string mine = none.beside("mine.xml", "mine");
  const auto loop = [](const std::string& id, const std::string& file) {
    return fmt::format(R"(<inductionLoop id="{}" lane="WA_0" pos="9" period="9" file="{}"/>)", id,
                       file);
  };
  compress("deep/loops.xml", "<additional>" + loop("up", "../mine.xml") + loop("far", mine) +
                                 loop("packed", "counts.xml.gz") + loop("lost", "no/folder.xml") +
                                 loop("shown", "stdout") + loop("timed", "at 12:x.xml") +
                                 "</additional>");
  const std::string scenario = scenario_with(
      R"(<vType id="DEFAULT_VEHTYPE"><param key="has.ssm.device" value="true"/></vType>)" + flow,
      additional(R"(<include href="deep/loops.xml.gz"/>
          <timedEvent type="SaveTLSStates" source="A" dest="mine.xml"/>)") +
          R"(<summary value="mine.xml"/><vehroutes.exit-times value="true"/><C value="mine.xml"/>
          <personroutes value="mine.xml"/><dump-empty-edges value="true"/><t value="true"/>
          <save-state.times value="110"/><log-file value="mine.xml"/>)");
  const auto before = contents();
  EXPECT_EQ(results(example_policies, scenario), quiet);
  EXPECT_EQ(contents(), before);
}

TEST_F(ScenarioFiles, ALightWritesNoneEither) {
  const std::string scenario = scenario_with(flow, additional(R"(
      <tlLogic id="A" programID="own" type="delay_based"><param key="file" value="own.add.xml"/>
        <phase duration="9" minDur="5" maxDur="20" state="gggggg"/></tlLogic>)"));
  const auto before = contents();
  EXPECT_EQ(results(none.path(), scenario)[0].at("vehicles"), 80);
  EXPECT_EQ(contents(), before);
}

TEST_F(ScenarioFiles, ASynonymIsTheOptionItself) {
  EXPECT_THAT(sosie({"simulate", none.path(), "--tests",
                     scenario_with(flow, R"(<carfollow.model value="IDM"/>
                                            <default.carfollowmodel value="Krauss"/>)")})
                  .messages,
              HasSubstr("`default.carfollowmodel` is given twice"));
}

TEST_F(ScenarioFiles, AStoreNoticesAChangeBehindACompressedFile) {
  compress("outer.xml", R"(<routes><include href="parts/inner.xml"/></routes>)");
  static_cast<void>(none.beside("parts/inner.xml", "<routes>" + one_car + "</routes>"));
  const std::string scenario = scenario_with(R"(<include href="outer.xml.gz"/>)");
  EXPECT_GT(ticks_with_store(scenario), 0);
  EXPECT_EQ(ticks_with_store(scenario), 0);
  static_cast<void>(
      none.beside("parts/inner.xml", "<routes>" + replace_all(one_car, "WA", "NB") + "</routes>"));
  EXPECT_GT(ticks_with_store(scenario), 0);
}

TEST_F(ScenarioFiles, AStoreNoticesAChangeInAFileThatOnlySumoFinds) {
  // SUMO also unpacks a bare zlib stream, in which Sosie sees no <include>.
  const std::string outer = none.beside("outer.xml.gz", "");
  output_of(
      R"(python3 -c 'import sys, zlib; open(sys.argv[1], "wb").write(zlib.compress(sys.argv[2].encode()))' )" +
      outer + " " + shell_word(R"(<routes><include href="cars.xml"/></routes>)"));
  const std::string scenario = scenario_with(R"(<include href="outer.xml.gz"/>)");
  static_cast<void>(none.beside("cars.xml", "<routes>" + one_car + "</routes>"));
  EXPECT_GT(ticks_with_store(scenario), 0);
  EXPECT_EQ(ticks_with_store(scenario), 0);
  static_cast<void>(
      none.beside("cars.xml", "<routes>" + replace_all(one_car, "WA", "NB") + "</routes>"));
  EXPECT_GT(ticks_with_store(scenario), 0);
}

TEST_F(ScenarioFiles, AnIncludeThatCannotBeFollowedIsRefused) {
  const auto message_for = [&](const std::string& routes) {
    const Reply reply = sosie({"simulate", none.path(), "--tests", scenario_with(routes)});
    EXPECT_EQ(reply.status, 2);
    return reply.messages;
  };
  EXPECT_THAT(message_for(R"(<include href="./own.rou.xml"/>)"), HasSubstr("includes itself"));
  EXPECT_THAT(message_for("\n\n<include href='gone.xml'/>"),
              AllOf(HasSubstr("own.rou.xml:3"), HasSubstr("gone.xml")));
}

}  // namespace
}  // namespace sosie::test
