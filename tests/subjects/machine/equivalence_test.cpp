// A mutant is equivalent only if no input, at any time, can tell it from the model.

#include <fmt/core.h>

#include "lts/systems.hpp"
#include "machines.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// A light that stays on for a minute; `press` is the transition for a press meanwhile.
std::string stair_light(const std::string& press, const std::string& delay = "60s") {
  return scxml(fmt::format(R"(<state id="Dark"><transition event="Press" target="Lit"/></state>
<state id="Lit"><onentry><send id="t" event="Over" delay="{}"/></onentry>
<onexit><cancel sendid="t"/></onexit>
{}
<transition event="Over" target="Dark">{}</transition></state>)",
                           delay, press, send("Off")));
}

constexpr const char* restarting_press = R"(<transition event="Press" target="Lit"/>)";

/// That light as a program in simulated time. With `restart` as `:`, a second press does nothing.
std::string stair_light_program(const std::string& restart) {
  return fmt::format(R"(left=0; echo done
while read verb rest; do
  if [ $verb = input ]; then
    if [ $left -le 0 ]; then left=60000; else {}; fi
  elif [ $left -gt 0 ]; then
    left=$((left - $(printf %.0f ${{rest}}e3)))
    if [ $left -le 0 ]; then echo timeout; echo output Off; fi
  fi
  echo done
done)",
                     restart);
}

class MutantDecision : public testing::Test {
 protected:
  [[nodiscard]] std::string suite() const { return home.folder() + "/suite"; }

  /// The entry of the one mutant. The model must pass its suite, and a killed mutant fail it.
  [[nodiscard]] json verdict_on(const std::string& ending, const std::string& model,
                                const std::string& mutant, const Words& options = {}) const {
    const std::string original = home.beside("model" + ending, model);
    const std::string version = home.beside("mutants/version" + ending, mutant);
    const json report = json_of(
        Words{"generate", original, "--mutants", home.folder() + "/mutants", "-o", suite()} +
        options);
    EXPECT_EQ(report["mutants"].size(), 1);
    if (report["mutants"][0]["status"] == "killed") {
      EXPECT_EQ(sosie({"test", suite(), "--against", original}).status, 0);
      EXPECT_EQ(sosie({"test", suite(), "--against", version}).status, 1);
      const json again = json_of({"mutate", original, "--mutants", home.folder() + "/mutants",
                                  "--tests", suite() + "/suite.json"});
      EXPECT_EQ(again["score"], 1);
    }
    return report["mutants"][0];
  }

  [[nodiscard]] json status_of(const std::string& ending, const std::string& model,
                               const std::string& mutant, const Words& options = {}) const {
    return verdict_on(ending, model, mutant, options)["status"];
  }

  TempFile home{"home", ""};
};

TEST_F(MutantDecision, AnEventThatTheModelIgnoresIsTested) {
  const std::string door = scxml(R"(<datamodel><data id="paid" expr="false"/></datamodel><state>
<transition event="Pay"><assign location="paid" expr="true"/></transition>
<transition event="Push" cond="paid">)" +
                                 send("Open") + "</transition></state>");
  const std::string free_door = replace_all(door, R"(cond="paid")", "");
  EXPECT_EQ(status_of(".scxml", door, free_door), "killed");
  EXPECT_EQ(status_of(".scxml", door, free_door, {"--partial"}), "equivalent");
  EXPECT_EQ(status_of(".scxml", door, free_door, {"--partial", "--swallow"}), "killed");
}

TEST_F(MutantDecision, AnEventThatOnlyTheMutantKnowsIsTested) {
  EXPECT_EQ(status_of(".scxml", stair_light(""),
                      stair_light(R"(<transition event="Reset" target="Dark"/>)")),
            "killed");
}

TEST_F(MutantDecision, ARestartIsTestedOnModelsAndPrograms) {
  const std::string restarts = stair_light(restarting_press);
  const std::string runs_on = stair_light("");
  for (const bool should_restart : {true, false}) {
    EXPECT_EQ(status_of(".scxml", should_restart ? restarts : runs_on,
                        should_restart ? runs_on : restarts),
              "killed");
    for (const Words& options : {Words{}, Words{"--timeouts"}, Words{"--tolerance", "2"}}) {
      const auto status_with = [&](const std::string& restart) {
        return sosie(Words{"test", suite(), "--command", stair_light_program(restart)} + options)
            .status;
      };
      EXPECT_EQ(status_with("left=60000"), should_restart ? 0 : 1);
      EXPECT_EQ(status_with(":"), should_restart ? 1 : 0);
    }
  }
  EXPECT_EQ(status_of(".scxml", restarts, runs_on, {"--partial"}), "equivalent");
}

TEST_F(MutantDecision, ASuiteTellsARestartFromNoneWithoutBeingGivenThatMutant) {
  using namespace uml;
  const auto acknowledging = [](const std::string& kind) {
    return file(region("s", state("s") + state("t") + transition("s", "s", {"a", "", "ack", kind}) +
                                transition("s", "t", {"t5", "", "bite"})));
  };
  const std::vector<Words> pairs = {
      {".uml", acknowledging("external"), acknowledging("internal")},
      {".scxml", stair_light(restarting_press), stair_light(R"(<transition event="Press"/>)")}};
  for (const Words& pair : pairs) {
    const Words paths = {home.beside("one" + pair[0], pair[1]),
                         home.beside("other" + pair[0], pair[2])};
    for (const std::size_t model : {0U, 1U}) {
      const json report = json_of({"generate", paths[model], "--operators", "RT", "-o", suite()});
      EXPECT_EQ(report["counts"]["killed"], 1);
      EXPECT_EQ(sosie({"test", suite(), "--against", paths[model]}).status, 0);
      EXPECT_EQ(sosie({"test", suite(), "--against", paths[1 - model]}).status, 1);
    }
  }
}

TEST_F(MutantDecision, TheLengthOfADelayCostsNothing) {
  for (const char* delay : {"2ms", "31536000s"}) {
    EXPECT_EQ(status_of(".scxml", stair_light(restarting_press, delay), stair_light("", delay),
                        {"--max-states", "100"}),
              "killed");
  }
  // No millisecond lies between the start and the end of this one.
  EXPECT_EQ(status_of(".scxml", stair_light(restarting_press, "1ms"), stair_light("", "1ms")),
            "equivalent");
}

/// The second timer wins only if it is started in the first `60 - delay` seconds.
std::string race_of_timers(const std::string& delay, const std::string& winner) {
  return scxml(fmt::format(R"(<state id="Run">
<onentry><send event="Long" delay="60s"/></onentry><transition event="Long" target="End"/>
<state id="Idle"><transition event="Tap" target="Once"/></state>
<state id="Once"><onentry><send event="Short" delay="{}"/></onentry>
<transition event="Short" target="End">{}</transition></state></state><state id="End"/>)",
                           delay, send(winner)));
}

TEST_F(MutantDecision, AWindowOfOneMillisecondIsFound) {
  // The timers are due together only if the tap comes at 59 s, and the longer one then goes first.
  const std::string model = scxml(R"(<state id="Run">
<onentry><send event="Long" delay="60s"/></onentry>
<state id="Idle"><transition event="Tap" target="Once"/><transition event="Long" target="End"/></state>
<state id="Once"><onentry><send event="Short" delay="1s"/></onentry>
<transition event="Short" target="End"/><transition event="Long" target="Late"/></state>
<state id="Late"><onentry><send id="gap" event="Gap" delay="1ms"/></onentry>
<transition event="Short" target="End">)" +
                                  send("Tie") + R"(</transition>
<transition event="Gap" target="End"/></state></state><state id="End"/>)");
  EXPECT_EQ(status_of(".scxml", model, replace_all(model, "Tie", "Other")), "killed");
  EXPECT_THAT(content_of(suite() + "/test01.aut"),
              testing::AnyOf(HasSubstr("ctr wait 59\""), HasSubstr("ctr wait 59.001\"")));
}

TEST_F(MutantDecision, WhatTheTimersRuleOutIsNoDifference) {
  EXPECT_EQ(status_of(".scxml", race_of_timers("60s", "x"), race_of_timers("60s", "y")),
            "equivalent");
  EXPECT_EQ(status_of(".scxml", race_of_timers("59.999s", "x"), race_of_timers("59.999s", "y")),
            "killed");
}

TEST_F(MutantDecision, AFaultBetweenDeadlinesKills) {
  const std::string model = replace_all(
      race_of_timers("10s", "x"), R"(<state id="Once">)",
      R"(<state id="Once"><transition event="Long" target="End"><assign location="n" expr="n + 1"/></transition>)");
  const auto with_range = [&](const std::string& range) {
    return replace_all(
        model, R"(<state id="Run">)",
        fmt::format(R"(<datamodel><data id="n" sosie:type="{}"/></datamodel><state id="Run">)",
                    range));
  };
  const json verdict = verdict_on(".scxml", with_range("0..2"), with_range("0..1"));
  EXPECT_EQ(verdict["status"], "killed");
  EXPECT_THAT(verdict["reason"], HasSubstr("a fault"));
}

TEST_F(MutantDecision, ASecondDeferredEventIsTested) {
  using namespace uml;
  const auto counter = [](const std::string& second) {
    return file(
        region("s", state("s", R"(<deferrableTrigger xmi:type="uml:Trigger" event="on_b"/>)") +
                        state("t") + state("u") + state("v") + state("w") +
                        transition("s", "t", {"a"}) + transition("t", "u", {"b"}) +
                        transition("u", "v", {"b", "", second}) + transition("u", "w", {"t5"})));
  };
  EXPECT_EQ(status_of(".uml", counter("two"), counter("two") + "\n"), "equivalent");
  // This one stops deferring after the first, and so loses the second.
  const std::string forgetful =
      file(region("s", state("s") + state("r") + state("t") + state("u") + state("v") + state("w") +
                           transition("s", "r", {"b"}) + transition("r", "u", {"a"}) +
                           transition("s", "t", {"a"}) + transition("t", "u", {"b"}) +
                           transition("u", "v", {"b", "", "two"}) + transition("u", "w", {"t5"})));
  EXPECT_EQ(status_of(".uml", counter("two"), forgetful), "killed");
}

TEST_F(MutantDecision, ADifferenceBehindALongQueueOfDeferredEventsIsUnknown) {
  using namespace uml;
  // Only deferred events can come before `t` is left again, and the third of them shows the fault.
  const auto counter = [](const std::string& third) {
    return file(
        integer("n") +
        region("s", state("s", R"(<deferrableTrigger xmi:type="uml:Trigger" event="on_b"/>)") +
                        state("t", code("entry", "send c to self;")) + state("u") +
                        transition("s", "t", {"a"}) + transition("t", "u", {"c"}) +
                        transition("t", "t", {"b", "n < 2", "n += 1;", "internal"}) +
                        transition("t", "u", {"b", "n == 2", third})));
  };
  EXPECT_NE(walk("m.uml", counter("x"), "b,b,b,a"), walk("m.uml", counter("y"), "b,b,b,a"));
  const json verdict = verdict_on(".uml", counter("x"), counter("y"));
  EXPECT_EQ(verdict["status"], "unknown");
  EXPECT_THAT(verdict["reason"], HasSubstr("deferred events"));
}

TEST_F(MutantDecision, AnActionSystemThatDiffersOutsideItsGuardsSurvives) {
  const std::string model = R"(actions { var at: 0..3;
    input Pay when at == 0 { at = 1; }
    input Push when at == 1 { at = 2; }
    output Open when at == 2 { at = 0; } })";
  const std::string mutant = replace_all(model, "at == 1", "at <= 1");
  const json verdict = verdict_on(".sos", model, mutant);
  EXPECT_EQ(verdict["status"], "survived");
  EXPECT_THAT(verdict["reason"], AllOf(HasSubstr("ctr Push, obs Open"), HasSubstr("--swallow")));
  EXPECT_EQ(status_of(".sos", model, mutant, {"--swallow"}), "killed");
  EXPECT_EQ(status_of(".sos", model, mutant, {"--partial"}), "equivalent");
  EXPECT_EQ(status_of(".sos", model, replace_all(model, "at == 2", "at >= 2")), "equivalent");
}

TEST_F(MutantDecision, AWaitFailsOnWhatComesMeanwhile) {
  const auto test_with = [&](const std::string& wait) {
    return home.beside("wait.aut", fmt::format("des (0, 2, 3)\n(0, \"ctr Press\", 1)\n"
                                               "(1, \"ctr wait {}\", 2)\n",
                                               wait));
  };
  const std::string model = home.beside("light.scxml", stair_light(""));
  for (const Words& subject :
       {Words{"--against", model}, Words{"--command", stair_light_program(":")}}) {
    EXPECT_EQ(sosie(Words{"test", test_with("59.999")} + subject).status, 0);
    EXPECT_THAT(sosie(Words{"test", test_with("60")} + subject).out,
                HasSubstr("expected: silence during ctr wait 60"));
    EXPECT_THAT(sosie(Words{"test", test_with("5s")} + subject).messages,
                AllOf(HasSubstr("wait.aut:3"), HasSubstr("`wait 5s` is no wait")));
  }
}

TEST(SlowEquivalence, AMachineWithoutAnEndOfStatesIsRefused) {
  const TempFile model("count.sos", "actions { var n = 0; input Up { n += 2; } }");
  const Reply reply = sosie({"generate", model.path(), "-o", model.folder() + "/suite"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages,
              AllOf(HasSubstr("count.sos is too large"), HasSubstr("--max-states")));
}

}  // namespace
}  // namespace sosie::test
