#include <fmt/core.h>

#include <csignal>

#include "lts/systems.hpp"
#include "machines.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

class Program : public testing::Test {
 protected:
  /// The shell script gets each request in `$verb` and `$rest`.
  static std::string answering(const std::string& script) {
    return "echo done; while read verb rest; do " + script + "; echo done; done";
  }

  /// It gives `output x` once so many milliseconds of simulated time have passed.
  static std::string ringing_at(int time) {
    return "now=0; " +
           answering(fmt::format(
               R"x(if [ $verb = wait ]; then was=$now; now=$((now + $(printf %.0f ${{rest}}e3)));
            if [ $was -lt {0} ] && [ $now -ge {0} ]; then echo output x; fi; fi)x",
               time));
  }

  [[nodiscard]] json result_of(const std::string& test, const std::string& command,
                               const Words& options = {}) const {
    const Reply reply = sosie(
        Words{"test", home.beside("t.aut", aut(test)), "--command", command, "--json"} + options);
    json result = json::parse(reply.out)["results"][0];
    EXPECT_EQ(reply.status, result["verdict"] == "pass" ? 0 : 1);
    return result;
  }

  TempFile home{"home", ""};
};

TEST_F(Program, TheCarAlarmPassesAndAFaultInItsCodeIsFound) {
  const std::string suite = home.folder() + "/suite";
  const Words generate = {"generate", car_alarm("car_alarm.uml"), "-o", suite};
  ASSERT_EQ(sosie(generate).status, 0);
  const Words call = {"test", suite, "--map", car_alarm("labels.toml"), "--command"};
  EXPECT_EQ(sosie(call + Words{"python3 -B " + shell_word(car_alarm("adapter.py"))}).status, 0);

  ASSERT_EQ(sosie(generate + Words{"--partial"}).status, 0);
  static_cast<void>(home.beside(
      "controller.py", replace_all(content_of(car_alarm("controller.py")), "300_000", "301_000")));
  const std::string junit = home.folder() + "/junit.xml";
  const Reply reply = sosie(
      call + Words{"python3 " + home.beside("adapter.py", content_of(car_alarm("adapter.py"))),
                   "--junit", junit});
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(
      reply.out,
      AllOf(HasSubstr("1 failed"),
            HasSubstr(
                "obs after(270)\n  expected: obs AcousticAlarm_SetOff\n  got:      no output")));
  EXPECT_THAT(content_of(junit),
              AllOf(HasSubstr(R"(failures="1")"), HasSubstr("expected obs AcousticAlarm_SetOff")));
}

TEST_F(Program, AnOutputComesNeitherEarlyNorLate) {
  const std::string test = "0 !after(5) 1, 1 !x 2";
  EXPECT_EQ(result_of(test, ringing_at(5000))["verdict"], "pass");
  EXPECT_EQ(result_of(test, ringing_at(4999))["found"], "obs x before that time");
  EXPECT_EQ(result_of(test, ringing_at(5001))["found"], "no output at that time");
  for (const auto& [time, verdict] :
       std::map<int, std::string>{{4499, "fail"}, {4500, "pass"}, {5500, "pass"}, {5501, "fail"}}) {
    EXPECT_EQ(result_of(test, ringing_at(time), {"--tolerance", "0.5"})["verdict"], verdict)
        << time;
  }
}

TEST_F(Program, ASilentTimerIsCheckedOnlyIfItIsReported) {
  const auto reporting_at = [](int time) {
    return replace_all(ringing_at(time), "output x", "timeout; echo timeout");
  };
  const std::string test = "0 !after(5) 1, 1 delta 2";
  for (const int time : {4000, 5000, 6000}) {
    EXPECT_EQ(result_of(test, reporting_at(time))["verdict"], "pass");
    EXPECT_EQ(result_of(test, reporting_at(time), {"--timeouts"})["verdict"],
              time == 5000 ? "pass" : "fail");
  }
}

TEST_F(Program, QuiescenceIsALongSilence) {
  EXPECT_EQ(result_of("0 delta 1", ringing_at(3'600'000))["found"], "obs x");
  EXPECT_EQ(result_of("0 delta 1", ringing_at(3'600'000), {"--quiescence", "60"})["verdict"],
            "pass");
  EXPECT_EQ(result_of("0 !x 1", ringing_at(7000))["verdict"], "pass");
  EXPECT_EQ(result_of("0 !x 1", answering(":"))["found"], "delta (no output)");
}

TEST_F(Program, AnOutputThatNobodyAskedForFails) {
  const json result =
      result_of("0 ?a 1, 1 !a 2, 2 ?b 3", answering("echo output $rest; echo output more"));
  EXPECT_EQ(result["trace"], json({"ctr a", "obs a"}));
  EXPECT_EQ(result["expected"], "no output before ctr b");
  EXPECT_EQ(result["found"], "obs more");
}

TEST_F(Program, AnInconclusiveTestMayBeTriedAgain) {
  const std::string test = "0 ?a 1, 1 !heads 2, 1 !tails 3, 3 !inconclusive 2";
  const std::string mark = home.folder() + "/mark";
  const std::string coin = answering(fmt::format(
      "if [ -e {0} ]; then rm {0}; echo output heads; else : >{0}; echo output tails; fi", mark));
  EXPECT_EQ(result_of(test, coin, {"--attempts", "2"})["verdict"], "pass");
  EXPECT_EQ(result_of(test, coin)["verdict"], "inconclusive");
}

TEST_F(Program, TheMapRenamesAndIgnores) {
  const std::string map = home.beside(
      "map.toml", "ignored = ['tick']\n[inputs]\nCoin = 'pay'\n[outputs]\nPaid = 'pay'\n");
  const std::string echo =
      answering(R"(echo '# a remark'; echo output tick; printf 'output %s\r\n' "$rest")");
  EXPECT_EQ(result_of("0 ?Coin(2) 1, 1 !Paid(2) 2", echo, {"--map", map})["verdict"], "pass");
  EXPECT_EQ(result_of("0 ?Coin(2) 1, 1 !Paid(2) 2", echo)["found"], "obs tick");
}

TEST_F(Program, AHangACrashOrAFloodFailsThatTestOnly) {
  const std::map<std::string, std::string> troubles = {
      {"crash", "killed by SIGSEGV"},  {"endless", "a line of more than"},
      {"exit", "ended with status 3"}, {"flood", "more than 10,000 outputs"},
      {"garbage", "the line `hello`"}, {"good", ""}};
  for (const auto& [name, cause] : troubles) {
    static_cast<void>(home.beside("tests/" + name + ".aut", aut("0 ?" + name + " 1, 1 !ok 2")));
  }
  const std::string program =
      answering(R"(case $rest in crash) kill -SEGV $$;; endless) cat /dev/zero;;
      exit) echo why >&2; exit 3;; flood) yes output ok;; garbage) echo hello;; esac; echo output ok)");
  const json report =
      json::parse(sosie({"test", home.folder() + "/tests", "--command", program, "--json"}).out);
  EXPECT_EQ(report["passed"], 1);
  EXPECT_EQ(report["failed"], 5);
  for (const json& result : report["results"]) {
    EXPECT_THAT(result["detail"], HasSubstr(troubles.at(result["test"])));
  }
  EXPECT_EQ(report["results"][2]["messages"], "why\n");
}

TEST_F(Program, AHungProgramIsEndedWithItsChildren) {
  const std::string note = home.folder() + "/child";
  const json result = result_of("0 ?a 1", answering("sleep 600 & echo $! >" + note + "; wait"),
                                {"--patience", "1"});
  EXPECT_THAT(result["found"], HasSubstr("the program hangs"));
  const pid_t child = std::stoi(content_of(note));
  EXPECT_TRUE(comes_true([&] { return !is_running(child); }));
}

TEST_F(Program, AWiderToleranceFailsNoProgram) {
  const std::string test = "0 !after(10) 1, 1 ?stop 2";
  EXPECT_EQ(result_of(test, ringing_at(11'000))["verdict"], "pass");
  EXPECT_EQ(result_of(test, ringing_at(11'000), {"--tolerance", "1"})["verdict"], "inconclusive");
  EXPECT_EQ(result_of(test, ringing_at(10'000))["verdict"], "fail");
  EXPECT_EQ(result_of("0 ?x 1, 1 !after(0.5) 2, 2 !x 3", answering("echo output x"),
                      {"--tolerance", "1"})["verdict"],
            "pass");
}

TEST_F(Program, OneOfTwoDelaysIsKnownByTheOutputAfterIt) {
  const std::string model = home.beside("two.sos", R"(actions { var at: 0..4;
    output after(3) when at == 0 { at = 1; }  output after(5) when at == 0 { at = 2; }
    output y when at == 1 { at = 3; }  output x when at == 2 { at = 3; } })");
  const std::string suite = home.folder() + "/suite";
  ASSERT_EQ(sosie({"generate", model, "-o", suite, "--operators", "FG", "--only", "x"}).status, 0);
  const auto verdict_on = [&](const std::string& command) {
    return json::parse(
        sosie({"test", suite, "--command", command, "--json"}).out)["results"][0]["verdict"];
  };
  EXPECT_EQ(verdict_on(ringing_at(5000)), "pass");
  EXPECT_EQ(verdict_on(ringing_at(4000)), "fail");
  EXPECT_EQ(verdict_on(ringing_at(3000)), "fail");
  EXPECT_EQ(verdict_on(replace_all(ringing_at(3000), "output x", "output y")), "inconclusive");
}

TEST_F(Program, SlipsInTestsAndMapsAreNamed) {
  const std::string test = home.beside("t.aut", aut("0 ?Close 1"));
  EXPECT_THAT(sosie({"test", test, "--command", answering(":"), "--map",
                     home.beside("m.toml", "[inputs]\nClsoe = 'c'")})
                  .messages,
              AllOf(HasSubstr("m.toml:2:"), HasSubstr("did you mean `ctr Close`")));
  EXPECT_THAT(sosie({"test", home.beside("u.aut", aut("0 ?Clsoe 1")), "--against",
                     car_alarm("car_alarm.uml")})
                  .messages,
              HasSubstr("`ctr Clsoe`, which is no input"));
  EXPECT_THAT(
      sosie({"test", home.beside("v.aut", aut("0 !after(5s) 1")), "--command", "true"}).messages,
      AllOf(HasSubstr("v.aut:2"), HasSubstr("`after(5s)` is no delay")));
}

TEST_F(Program, ItMustEndWell) {
  const json result = result_of("0 ?a 1", answering(":") + "; echo leak >&2; exit 1");
  EXPECT_THAT(result["found"], HasSubstr("ended with status 1"));
  EXPECT_EQ(result["messages"], "leak\n");
}

TEST_F(Program, ItEndsWhenSosieIsTerminated) {
  const std::string note = home.folder() + "/child";
  const std::string command = "echo $$ >" + note + "; kill -TERM $PPID; exec sleep 600";
  EXPECT_EXIT(static_cast<void>(result_of("0 ?a 1", "echo done; read line; " + command)),
              testing::KilledBySignal(SIGTERM), "");
  const pid_t child = std::stoi(content_of(note));
  EXPECT_TRUE(comes_true([&] { return !is_running(child); }));
}

TEST_F(Program, ACommandThatDoesNotExistIsWrongUsage) {
  const Reply reply =
      sosie({"test", home.beside("t.aut", aut("0 ?a 1")), "--command", "./no-such-program"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("the shell cannot run"));
}

/// The margins are so wide that only the order of events counts.
TEST_F(Program, InRealTimeTheClockRunsByItself) {
  const std::string test = "0 ?a 1, 1 !after(100) 2, 2 !x 3";
  const auto after = [](const char* nap) {
    return fmt::format("echo done; read line; echo done; sleep {}; echo output x; cat", nap);
  };
  EXPECT_EQ(result_of(test, after("0.1"),
                      {"--real-time", "--time-unit", "0.001", "--tolerance", "60000"})["verdict"],
            "pass");
  EXPECT_EQ(result_of(test, after("0"), {"--real-time"})["found"], "obs x before that time");
  EXPECT_EQ(result_of(test, after("600"), {"--real-time", "--time-unit", "0.001"})["found"],
            "no output within 100 s");
}

}  // namespace
}  // namespace sosie::test
