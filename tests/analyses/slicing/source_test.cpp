// Slicing the source of a program by observing it.

#include <filesystem>

#include "programs.hpp"
#include "stats/binomial.hpp"
#include "subjects/program/slicing/output.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

namespace files = std::filesystem;

/// A program in the shell, which starts many times as fast as Python. Its `model.sh` sets `x` from
/// `seed`.
class ShellModel : public TempFile {
 public:
  explicit ShellModel(const std::string& source,
                      const std::string& head = "command = 'sh serve.sh ./model.sh'")
      : TempFile("model.toml", head + R"(
sources = ['model.sh']
ticks = 0
parameters.p = 1  # a remark
variables.x = 'int'
goals.odd = 'P=? [ x % 2 == 1 ]'
)") {
    static_cast<void>(beside("model.sh", source));
    static_cast<void>(beside("serve.sh", R"(while read -r line; do
      seed=${line#*seed\":}; seed=${seed%%,*}; p=${line#*\"p\":}; p=${p%%\}*}
      x=$(. "$1"; echo "$x"); echo "{\"tick\":0,\"state\":{\"x\":$x}}"; done)"));
  }

  [[nodiscard]] Words slicing(const Words& options = {}) const {
    return Words{"slice", path(), "--variable", "x", "-o", output.folder()} + options;
  }
  [[nodiscard]] Words quickly(const Words& options = {}) const {
    return slicing(Words{"--runs", "20", "--fresh-runs", "20"} + options);
  }
  [[nodiscard]] std::string slice() const { return content_of(output.folder() + "/model.sh"); }

  struct EmptyFolder : TempFile {
    EmptyFolder() : TempFile("gone", "") { files::remove(path()); }
  };
  EmptyFolder output;
};

std::map<std::string, std::pair<std::string, files::file_time_type>> state_of(
    const std::string& folder) {
  std::map<std::string, std::pair<std::string, files::file_time_type>> state;
  for (const files::directory_entry& entry : files::recursive_directory_iterator(folder)) {
    state[entry.path()] = {entry.is_directory() ? "" : content_of(entry.path()),
                           entry.last_write_time()};
  }
  return state;
}

TEST(SourceSlice, DropsWhatOnlyGoesTogetherAndSurvivesEndlessLoops) {
  const ShellModel model(R"(x=$((seed % 100))
unused=3
x=$((x + 5))
x=$((x - 5))
while [ "$x" -gt 9 ]; do
  x=$((x - 10))
done
)");
  const json report = json_of(model.quickly());
  EXPECT_EQ(report["sources"][0]["dropped_lines"], json({2, 3, 4}));
  EXPECT_EQ(report["statements_before"], 7);
  EXPECT_EQ(report["statements_after"], 4);
  EXPECT_EQ(model.slice(),
            "x=$((seed % 100))\nwhile [ \"$x\" -gt 9 ]; do\n  x=$((x - 10))\ndone\n");
}

TEST(SourceSlice, DropsDistantStatementsThatNeedEachOther) {
  const ShellModel model(R"(spare=7
x=$((seed % 100))
x=$((x + 1))
x=$((x * 3))  # not spare
x=$((x + 2))  # nor spare
[ -n "$spare" ] || exit
)",
                         "command = 'sh serve.sh ./model.sh'\n"
                         "build = ['sh', '-c', 'test $(grep -c \"^[^#]*spare\" model.sh) != 1']");
  EXPECT_EQ(json_of(model.quickly())["sources"][0]["dropped_lines"], json({1, 6}));
}

TEST(SourceSlice, ThreadsChangeNothing) {
  // Either of the first two lines can go, but not both.
  const ShellModel model("y=1\ny=1\nz=2\nz=3\nx=$((seed % 7 + y + z))\nw=1\n");
  const json alone = without_timing(json_of(model.quickly({"-j", "1"})));
  EXPECT_EQ(alone["sources"][0]["dropped_lines"], json({2, 3, 6}));
  EXPECT_EQ(without_timing(json_of(model.quickly({"-j", "4"}))), alone);
}

TEST(SourceSlice, TheBoundCountsTheFreshRunsThatNeedWhatWasDropped) {
  const ShellModel model("x=$((seed % 7))\nif [ $((seed % 50)) = 0 ]; then x=99; fi\n");
  // The runs are numbered as those of `simulate` are, which so tells where the rare line matters.
  const Words rows =
      split(trim(sosie({"simulate", model.path(), "--runs", "400", "--csv"}).out), '\n');
  const auto is_rare = [](const std::string& row) { return row.ends_with(",99"); };
  const std::int64_t first_rare = std::ranges::find_if(rows, is_rare) - rows.begin() - 1;
  const std::int64_t seldom = std::ranges::count_if(rows, is_rare);
  const std::int64_t fresh = 400 - first_rare;

  const Reply reply = sosie(model.slicing(
      {"--runs", std::to_string(first_rare), "--fresh-runs", std::to_string(fresh), "--json"}));
  const json sample = json::parse(reply.out)["sample"];
  EXPECT_EQ(model.slice(), "x=$((seed % 7))\n");
  EXPECT_EQ(sample["escapes"], seldom);
  EXPECT_THAT(stats::binomial_cdf(seldom, fresh, sample["bound"]),
              AllOf(testing::Le(0.05), testing::Ge(0.03)));
  EXPECT_THAT(reply.messages, HasSubstr("the slice differs from the program in"));

  EXPECT_EQ(json_of(model.slicing({"--runs", std::to_string(first_rare + 1), "--fresh-runs",
                                   "100"}))["sample"]["bound"],
            0.03);  // 1 - 0.05^(1/100), rounded up
  EXPECT_THAT(model.slice(), HasSubstr("x=99"));
}

TEST(SourceSlice, NoFileOfTheUserIsTouchedAlsoThroughLinks) {
  const ShellModel model("", R"(build = ['sh', '-c', 'cat model.sh > out/built; echo 1 >> log']
command = 'sh serve.sh out/built')");
  const TempFile elsewhere("real.sh", "y=1\nx=$((seed % 5))\n");
  static_cast<void>(elsewhere.beside("out/built", "x=0\n"));
  files::remove(model.folder() + "/model.sh");
  files::create_symlink(elsewhere.path(), model.folder() + "/model.sh");
  files::create_symlink(elsewhere.folder() + "/out", model.folder() + "/out");
  const auto before = std::pair(state_of(model.folder()), state_of(elsewhere.folder()));
  json_of(model.quickly());
  EXPECT_EQ(model.slice(), "x=$((seed % 5))\n");
  EXPECT_TRUE(before == std::pair(state_of(model.folder()), state_of(elsewhere.folder())));
}

TEST(SourceSlice, NoOldProductOfTheBuildStandsInForCode) {
  // As a compiler does, this build leaves an old product alone once its source is gone.
  const ShellModel model(
      "y=1\nx=$((seed % 5))\n",
      R"(build = ['sh', '-c', 'if grep -q x= model.sh; then cp model.sh built; fi']
command = 'sh serve.sh ./built')");
  ASSERT_EQ(sosie({"check", model.path(), "--runs", "1"}).status, 0);
  ASSERT_TRUE(files::exists(model.folder() + "/built"));
  json_of(model.quickly());
  EXPECT_EQ(model.slice(), "x=$((seed % 5))\n");
  EXPECT_FALSE(files::exists(model.output.folder() + "/built"));
}

TEST(SourceSlice, ASliceHasItsParametersAndAnswersOnlyForItsCriterion) {
  const ShellModel model("x=$((seed % 2))\nif [ $p = 1 ]; then x=7; fi\nx=$((x + p))\n");
  json_of(model.quickly({"--set", "p=4"}));
  const std::string slice = model.output.folder() + "/model.toml";
  EXPECT_THAT(content_of(slice), HasSubstr("parameters.p = 4  # a remark\n"));
  const Words goal = {"-p", "P=? [ x == 5 ]", "--runs", "50"};
  const estimation::GoalResult result = check_file(slice, goal).at(0);
  EXPECT_EQ(result.estimate, check_file(model.path(), goal + Words{"--set", "p=4"}).at(0).estimate);
  EXPECT_THAT(result.notes, testing::Contains(HasSubstr("a run may differ")));
  EXPECT_THAT(sosie(Words{"check", slice, "--set", "p=1"} + goal).messages,
              HasSubstr("cannot take --set p=1"));
  EXPECT_THAT(sosie({"slice", slice, "--variable", "x", "-o", model.folder() + "/again"}).messages,
              HasSubstr("this is a slice already"));
}

TEST(SourceSlice, WhatWouldGiveAFalseSliceIsRefused) {
  const auto complaint = [](const ShellModel& model, int status = 2) {
    const Reply reply = sosie(model.quickly());
    EXPECT_EQ(reply.status, status);
    EXPECT_TRUE(files::is_empty(model.output.folder()));
    return reply.messages;
  };
  EXPECT_THAT(complaint(ShellModel("x=$$\n")), HasSubstr("two different runs for the seed"));
  const TempFile installed("model.sh", "x=$((seed % 2))\n");
  EXPECT_THAT(complaint(ShellModel("x=1\n", "command = 'sh serve.sh " + installed.path() + "'")),
              HasSubstr("the same runs when all of these sources are empty"));
  EXPECT_THAT(complaint(ShellModel("x=1\n", "command = 'true'\nbuild = 'false'")),
              HasSubstr("the build failed"));
  EXPECT_THAT(complaint(ShellModel("x=one\n"), 3), HasSubstr("run 0 failed; replay it with"));
  const ShellModel absolute("x=1\n");
  static_cast<void>(absolute.beside(
      "model.toml", replace_all(absolute.content(), "./", absolute.folder() + "/")));
  EXPECT_THAT(complaint(absolute), HasSubstr("names the folder itself"));
}

TEST(SourceSlice, OnlyAnEarlierSliceIsReplacedAndItIsNotCopied) {
  const ShellModel model("x=1\n");
  const auto slice_to = [&](const std::string& folder) {
    return sosie(
        {"slice", model.path(), "-p", "odd", "--runs", "2", "--fresh-runs", "2", "-o", folder});
  };
  EXPECT_THAT(slice_to(model.folder()).messages, HasSubstr("holds something else"));
  EXPECT_THAT(slice_to(model.folder() + "/s.toml").messages, HasSubstr("is a folder"));
  EXPECT_THAT(slice_to(model.folder() + "/s").messages, HasSubstr("all fixed runs are alike"));
  EXPECT_EQ(slice_to(model.folder() + "/s").status, 0);
  EXPECT_FALSE(files::exists(model.folder() + "/s/s"));
  files::create_symlink(model.folder(), model.folder() + "/s/link");
  EXPECT_THAT(slice_to(model.folder() + "/s").messages, HasSubstr("changed or added"));
  files::remove(model.folder() + "/s/link");
  const std::string edited = model.beside("s/model.sh", "x=2\n");
  EXPECT_THAT(slice_to(model.folder() + "/s").messages, HasSubstr("changed or added"));
  EXPECT_EQ(content_of(edited), "x=2\n");
}

TEST(SourceSlice, AnEarlierOneStaysWholeUnlessTheNewOneIs) {
  const TempFile source("model.sh", "new");
  const TempFile home("nothing", "");
  const std::string folder = home.folder() + "/slice";
  const std::string left_by_a_kill = home.beside("slice/.sosie-draft/model.sh", "ol");
  slicing::write_slice({.root = source.folder(), .files = {"model.sh"}}, {{"model.sh", "old"}},
                       folder);
  EXPECT_FALSE(files::exists(left_by_a_kill));

  EXPECT_THROW(slicing::write_slice({.root = source.folder(), .files = {"model.sh", "vanished"}},
                                    {}, folder),
               files::filesystem_error);
  EXPECT_EQ(content_of(folder + "/model.sh"), "old");
  EXPECT_FALSE(files::exists(left_by_a_kill));
  EXPECT_NO_THROW(slicing::require_place_for_slice(folder));
}

TEST(SourceSlice, ASourceThatIsLoadedFromElsewhereStaysWhole) {
  const ShellModel model("");
  const std::string core = model.beside("core.sh", "x=$((seed % 3))\n");
  static_cast<void>(model.beside("model.sh", "y=1\n. " + core + "\n"));
  static_cast<void>(model.beside(
      "model.toml", replace_all(model.content(), "['model.sh']", "['model.sh', 'core.sh']")));
  EXPECT_THAT(sosie(model.quickly()).messages, HasSubstr("core.sh stays whole"));
  EXPECT_EQ(content_of(model.output.folder() + "/core.sh"), content_of(core));
  EXPECT_EQ(model.slice(), ". " + core + "\n");
}

TEST(SlowSourceSlice, ASharedRandomStreamKeepsWhatAStreamOfItsOwnLetsGo) {
  const auto keeps_sea = [](const std::string& stream_of_sea) {
    const PythonModel model("ticks = 5\nvariables.land = 'int'\n", generating(R"(
  chance, own, land, sea = random.Random(seed), random.Random(-1 - seed), 0, 0
  while True:
    yield {"land": land}
    sea += )" + stream_of_sea + R"(.random() < 0.5
    land += chance.random() < 0.5)"));
    const std::string slice = model.folder() + "/slice";
    json_of({"slice", model.path(), "--variable", "land", "-o", slice, "--window", "1"});
    return content_of(slice + "/model.py").find("sea +=") != std::string::npos;
  };
  EXPECT_TRUE(keeps_sea("chance"));
  EXPECT_FALSE(keeps_sea("own"));
}

}  // namespace
}  // namespace sosie::test
