// Program models, from the command line down to real processes.

#include <fmt/core.h>

#include <csignal>
#include <filesystem>

#include "programs.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

const std::string with_x = "[variables]\nx = 'int'\n[goals]\ng = 'P=? [ F<=9 x >= 3 ]'\n";
const std::string tossing = generating(R"(
  chance, x = random.Random(seed), 0
  while True:
    yield {"x": x}
    x += chance.random() < 0.25)");

std::size_t lines_in(const std::string& path) {
  return static_cast<std::size_t>(std::ranges::count(content_of(path), '\n'));
}

TEST(ProgramModel, AnEstimateAgreesWithTheBinomial) {
  const double fewer_than_three =
      std::pow(0.75, 9) + 9 * 0.25 * std::pow(0.75, 8) + 36 * 0.25 * 0.25 * std::pow(0.75, 7);
  // With 10,000 runs the tolerance is 0.022; more would take Python too long.
  EXPECT_TRUE(agrees(check_file(PythonModel(with_x, tossing).path(), {"--runs", "10000"}).at(0),
                     1 - fewer_than_three));
}

TEST(ProgramModel, ThreadsAndExecutorsChangeNothingButSeedsDo) {
  const PythonModel model(with_x, tossing);
  const auto report = [&](const Words& options) {
    return json_of(Words{"check", model.path(), "--runs", "300"} + options)["results"];
  };
  const json alone = report({"-j", "1"});
  EXPECT_EQ(report({"-j", "3"}), alone);
  EXPECT_EQ(report({"--engine", "compile"}), alone);
  EXPECT_NE(report({"--seed", "1"})[0]["steps"], alone[0]["steps"]);
  EXPECT_EQ(model.run("check", {"--runs", "10"}).messages, "");
}

TEST(ProgramModel, GoalsMeanWhatTheyDoInAModelAlsoWhenTheProgramEndsTheRun) {
  const std::string twin = "environment { var x = 0; step { x = (3 * x + 1) % 7; } } ticks 9;";
  const PythonModel model("[variables]\nx = 'int'\n", generating(R"(
  x = 0
  for _ in range(10):
    yield {"x": x}
    x = (3 * x + 1) % 7)"));
  const Words goals = {"P=? [ F x == 3 ]",
                       "P=? [ F x == 5 ]",
                       "P=? [ F G x == 6 ]",
                       "P=? [ X G x != previous(x) ]",
                       "P=? [ G (x == 1 => F<=2 x == 6) ]",
                       "P=? [ steady(x > 3, share: 0.5, until: 9) ]",
                       "P=? [ duration(x > 3, length: 4, until: 9) ]",
                       "E=? [ total(x, until: 9) ]",
                       "E=? [ x at 4 ]",
                       "E=? [ time_to(x == 2) ]"};
  Words options = {"--runs", "2"};
  for (const std::string& goal : goals) {
    options = options + Words{"-p", goal};
  }
  const std::vector<estimation::GoalResult> results = check_file(model.path(), options);
  for (std::size_t at = 0; at < goals.size(); ++at) {
    EXPECT_EQ(results.at(at).estimate, outcome(twin, goals[at])) << goals[at];
    EXPECT_EQ(results.at(at).cut_off, 0) << goals[at];
  }
  EXPECT_EQ(model.run("simulate", {"--csv"}).out, sosie_on("simulate", twin, {"--csv"}).out);
}

TEST(ProgramModel, ARequestHasTheParametersAndTheTeam) {
  const PythonModel model(R"(
    [parameters]
    count = 3
    rate = 0.5
    fast = false
    map = 'a "town"'
    [constituents]
    robot = { count = "count - 1", speed = 2, luck = "rate" }
    base = {}
    [links]
    "robot[*] <-> base" = { loss = 0.25 }
    [variables]
    x = 'int')",
                          R"(
import sys
for line in sys.stdin:
  open("request", "w").write(line)
  print('{"tick": 0, "state": {"x": 1}}', flush=True))");
  const Reply reply = model.run("simulate", {"--until", "0", "--team", "robot[1]-base", "--set",
                                             "rate=1,robot[1].speed=-4,robot[1]-base.delay=7"});
  ASSERT_EQ(reply.status, 0) << reply.messages;
  json request = json::parse(content_of(model.folder() + "/request"));
  EXPECT_THAT(request["seed"].get<std::int64_t>(), AllOf(testing::Ge(0), testing::Lt(1LL << 31)));
  request.erase("seed");
  EXPECT_EQ(request, json::parse(R"({"protocol": 1, "states": 1,
      "parameters": {"count": 3, "rate": 1.0, "fast": false, "map": "a \"town\""},
      "team": {"robot[1]": {"speed": -4, "luck": 1.0}, "base": {},
               "robot[1]<->base": {"delay": 7, "loss": 0.25}}})"));
}

TEST(ProgramModel, TeamsAreDrawnAndGoalsGoOverTheirMembers) {
  const PythonModel model(R"(
    [constituents]
    robot = 5
    [team]
    robot = 2
    [variables]
    load = 'int'
    robot.load = 'int')",
                          generating(R"(
  yield {"robot": [{"load": 10 ** i} if f"robot[{i}]" in team else None for i in range(5)]})"));
  const std::vector<estimation::GoalResult> results = check_file(
      model.path(), {"--runs", "2000", "-p", "P=? [ present(robot[3]) and robot[3].load > 0 ]",
                     "-p", "P=? [ sum(r in robot: r.load) == 101 ]"});
  EXPECT_TRUE(agrees(results.at(0), 0.4));
  EXPECT_TRUE(agrees(results.at(1), 0.1));
}

TEST(ProgramModel, ASweepSendsEachValue) {
  const PythonModel model("[parameters]\nstart = 0\nword = 'no'\n" + with_x, generating(R"(
  yield {"x": parameters["start"] + len(parameters["word"])})"));
  const std::vector<estimation::GoalResult> results =
      check_file(model.path(), {"--runs", "2", "--set", "start=1:2,word=a"});
  EXPECT_EQ(results.at(0).estimate, 0);
  EXPECT_EQ(results.at(1).estimate, 1);
}

TEST(ProgramModel, ARunIsReadLittleFurtherThanItsGoalNeeds) {
  const PythonModel model(with_x, generating(R"(
  for x in range(126):
    yield {"x": x}
  sys.exit("asked for too much"))"));
  EXPECT_EQ(check_file(model.path(), {"--runs", "2", "-p", "P=? [ F x == 99 ]"}).at(0).estimate, 1);
  EXPECT_EQ(check_file(model.path(), {"--runs", "2", "-p", "E=? [ x at 125 ]"}).at(0).estimate,
            125);
  EXPECT_EQ(check_file(model.path(), {"--runs", "2", "-p", "P=? [ F x < 0 ]", "--max-steps", "50"})
                .at(0)
                .cut_off,
            2);
}

TEST(ProgramModel, ProcessesAreKeptThroughALocalizationAndEndAfterIt) {
  const PythonModel model(
      "[constituents]\npump = { count = 6, rate = 0.95 }\n" + with_x,
      R"(import os; print(os.getpid(), file=open("starts", "a")))" + ("\n" + generating(R"(
  chance = random.Random(seed)
  yield {"x": 3 * all(chance.random() < pump["rate"] for pump in team.values())})")));
  const json report = json_of({"localize", model.path(), "-j", "2", "--set", "pump[4].rate=0.2"});
  EXPECT_EQ(report["ranking"][0]["entity"], "pump[4]");
  const Words starts = split(trim(content_of(model.folder() + "/starts")), '\n');
  // One for each thread, and one that is compared with them.
  EXPECT_EQ(starts.size(), 3);
  for (const std::string& process : starts) {
    EXPECT_FALSE(is_running(std::stoi(process)));
  }
}

TEST(ProgramModel, AProgramMayMakeOneRunAndLeave) {
  const TempFile model("model.toml",
                       "command = 'sh once.sh'\nticks = 0\n" + replace_all(with_x, "<=9", ""));
  static_cast<void>(model.beside("once.sh", R"(read -r line; echo '{"tick":0,"state":{"x":3}}')"));
  EXPECT_EQ(check_file(model.path(), {"--runs", "20"}).at(0).estimate, 1);
}

TEST(ProgramModel, TheEndMayComeUnaskedOrWithoutALineBreak) {
  const PythonModel eager(with_x, R"(
import json, sys
for line in sys.stdin:
  request = json.loads(line)
  if "seed" in request:
    tick, last = 0, request["seed"] % 4
  for tick in range(tick, min(tick + request["states"], last + 1)):
    print(json.dumps({"tick": tick, "state": {"x": tick}}))
  tick += 1
  print('{"end": true}' if tick > last else "", flush=True))");
  EXPECT_TRUE(agrees(check_file(eager.path(), {"--runs", "2000"}).at(0), 0.25));

  const TempFile model("model.toml", "command = 'sh once.sh'\n" + with_x);
  static_cast<void>(model.beside(
      "once.sh", R"(read -r line; printf '{"tick":0,"state":{"x":2}}\n{"end":true}')"));
  EXPECT_EQ(check_file(model.path(), {"--runs", "5"}).at(0).estimate, 0);
}

TEST(ProgramModel, OneThreadNeverHasTwoProcesses) {
  const PythonModel model(
      with_x,
      "import fcntl; lock = open('lock', 'w'); fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)\n" +
          tossing);
  EXPECT_EQ(model.run("check", {"-j", "1", "--runs", "5"}).messages, "");
}

TEST(ProgramModel, RunsThatDoNotFollowFromTheSeedGetAWarning) {
  for (const char* body :
       {"\n  yield {'x': int.from_bytes(os.urandom(1), 'big')}",
        "\n  adapter.n = getattr(adapter, 'n', 0) + 1\n  yield {'x': adapter.n}"}) {
    const PythonModel model(with_x, generating(body));
    for (const char* command : {"check", "simulate"}) {
      const Reply reply = model.run(command, {"--runs", "2"});
      EXPECT_EQ(reply.status, 0);
      EXPECT_THAT(reply.messages, HasSubstr("model.toml:1: the program gave two different runs"));
    }
  }
}

struct Trouble {
  const char* name;
  const char* code;
  const char* cause;
};

std::ostream& operator<<(std::ostream& out, const Trouble& trouble) {
  return out << trouble.name;
}

class ProgramTrouble : public testing::TestWithParam<Trouble> {};

TEST_P(ProgramTrouble, IsReportedWithTheLowestRunAndItsMessagesAndReplays) {
  const PythonModel model("patience = 2\n" + with_x, generating(fmt::format(R"(
  print("seed", seed)
  for x in range(2):
    yield {{"x": x}}
  if seed % 5 == 0:
    print("last words", flush=True)
    {})",
                                                                            GetParam().code)));
  const Reply reply = model.run("check", {"-j", "2", "--json"});
  EXPECT_EQ(reply.status, 3);
  const json failure = json::parse(reply.out)["failure"];
  const std::string message = failure["message"];
  EXPECT_THAT(message,
              AllOf(HasSubstr("model.toml:1:11: error: the program "), HasSubstr(GetParam().cause),
                    HasSubstr("after tick 1"), HasSubstr("last words")));
  // The messages are those of this run alone.
  EXPECT_THAT(message, testing::ContainsRegex("ends with:\n  seed [0-9]*[05]\n  last words"));
  const int run = failure["run"];
  EXPECT_THAT(reply.messages, HasSubstr(fmt::format("run {} failed; replay it with", run)));
  if (std::string_view(GetParam().name) != "hang") {
    EXPECT_EQ(model.run("simulate", {"-p", "g", "--runs", std::to_string(run)}).status, 0);
    EXPECT_THAT(sosie(words_of(failure["replay"])).messages, HasSubstr(GetParam().cause));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, ProgramTrouble,
    testing::Values(Trouble{"exception", "1 / 0", "ended with status 1"},
                    Trouble{"signal", "os.kill(os.getpid(), 9)", "was killed by SIGKILL"},
                    Trouble{"leaving", "sys.exit(0)", "ended with status 0"},
                    Trouble{"hang", "__import__('time').sleep(600)", "no line for 2 s"},
                    Trouble{"chatter", "os.write(1, b'hello\\n')", "`hello`, which is not JSON"},
                    Trouble{"gap", "yield {'y': 1}", "has no value for `x`"}));

TEST(ProgramModel, OneThatAnswersMoreThanItIsAskedIsNotMisread) {
  const PythonModel model(with_x, R"(
import json, sys
for line in sys.stdin:
  for tick in range(8):
    print(json.dumps({"tick": tick, "state": {"x": 3}}), flush=True))");
  const Reply reply = model.run("check", {"-j", "1"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("is not the state of tick 0"));
}

TEST(ProgramModel, WordsReachTheProgramAsTheyAre) {
  const TempFile model("my model.toml",
                       "command = ['sh', 'note.sh', '$HOME; *', '', 'a b']\n" + with_x);
  static_cast<void>(model.beside("note.sh", "printf '<%s>' \"$@\" >&2"));
  EXPECT_THAT(sosie({"check", model.path()}).messages, HasSubstr("<$HOME; *><><a b>"));
}

TEST(ProgramModel, TheBuildRunsOnceInASweepAndItsScratchGoes) {
  const TempFile model("model.toml", R"(
    sources = ["*.in"]
    build = [["cp", "{sources}", "{scratch}/run.sh"], ["sh", "-c", "echo {scratch} >> builds"]]
    command = "sh '{scratch}/run.sh'"
    ticks = 0
    parameters.p = 1
    variables.x = "int")");
  static_cast<void>(
      model.beside("run.in", R"(while read -r line; do echo '{"tick":0,"state":{"x":3}}'; done)"));
  EXPECT_EQ(
      check_file(model.path(), {"--set", "p=1:3", "-p", "E=? [ x ]", "--runs", "2"}).at(2).estimate,
      3);
  const std::string builds = model.folder() + "/builds";
  EXPECT_EQ(lines_in(builds), 1);
  EXPECT_FALSE(std::filesystem::exists(trim(content_of(builds))));
}

TEST(ProgramModel, AFailedBuildOrStartIsWrongInput) {
  const auto complaint = [](const std::string& head) {
    const Reply reply = sosie({"check", TempFile("model.toml", head + "\n" + with_x).path()});
    EXPECT_EQ(reply.status, 2);
    return reply.messages;
  };
  EXPECT_THAT(complaint("command = 'true'\nbuild = ['sh', '-c', 'echo no such type; exit 4']"),
              AllOf(HasSubstr("model.toml:2:9: error: the build failed"), HasSubstr("status 4"),
                    HasSubstr("  no such type")));
  EXPECT_THAT(complaint("command = 'no-such-simulator'"),
              HasSubstr("model.toml:1:11: error: cannot start `no-such-simulator`"));
  EXPECT_THAT(complaint("command = './model.toml'"), HasSubstr("make it executable"));
}

TEST(ProgramModel, AllProcessesEndWithSosie) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const PythonModel model("patience = 600\n" + with_x, generating(R"(
  if seed % 100 == 0:
    print(os.getpid(), file=open("sleepers", "a"))
    __import__("time").sleep(600)
  yield from ({"x": x} for x in range(9)))"));
    Process job({"check", model.path(), "-j", "3"});
    const std::string sleepers = model.folder() + "/sleepers";
    ASSERT_TRUE(comes_true([&] { return lines_in(sleepers) > 0; }));
    const std::vector<pid_t> processes = job.descendants();
    kill(job.id(), signal);
    EXPECT_NE(job.finish().status, 0);
    EXPECT_FALSE(processes.empty());
    EXPECT_TRUE(comes_true([&] { return std::ranges::none_of(processes, is_running); }));
  }
}

}  // namespace
}  // namespace sosie::test
