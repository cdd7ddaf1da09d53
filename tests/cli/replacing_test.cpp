// An output replaces only an earlier one of its kind that nobody has changed.

#include <filesystem>
#include <fstream>
#include <regex>

#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

namespace files = std::filesystem;

constexpr const char* doorbell =
    "des (0, 3, 3)\n(0, \"?push\", 1)\n(1, \"!ding\", 2)\n(2, \"!dong\", 0)\n";

struct OutputOption {
  std::string name;
  std::string ending;
  /// The file's name follows. `@` stands for a transition system.
  Words call;
  /// Whether a file of this kind can be told without its checksum.
  bool has_mark = true;
};

std::vector<OutputOption> output_options() {
  const std::string flood = project_path("examples/tutorial/flood.sos");
  const Words localize = {"localize", project_path("examples/rescue/rescue.sos"),
                          "--method", "ochiai",
                          "--teams",  "20",
                          "--runs",   "20"};
  return {{"report", ".html", {"check", flood, "--runs", "10", "--report"}},
          {"junit", ".xml", {"mutate", flood, "--list", "--junit"}},
          {"stryker", ".json", {"mutate", flood, "--list", "--stryker"}},
          {"overrides", ".json", {"explain", flood, "--replays", "50", "-o"}},
          {"slice", ".sos", {"slice", flood, "-p", "1", "-o"}},
          {"timed_slice",
           ".xml",
           {"slice", project_path("examples/timed/charger.xml"), "-p", "1", "-o"}},
          {"automata", ".xml", {"convert", project_path("examples/brake/brake.eaxml"), "-o"}},
          {"graph", ".dot", localize + Words{"--dot"}},
          {"spectra", ".csv", localize + Words{"--save-spectra"}, false},
          {"dot", ".dot", {"convert", "@", "-o"}},
          {"aut", ".aut", {"lts", "reduce", "@", "--by", "strong", "-o"}, false},
          {"no_ending", "", {"convert", "@", "-o"}, false}};
}

void expect_to_stay(const std::string& path, const Words& call, const std::string& cause) {
  const std::string before = content_of(path);
  ASSERT_NE(before, "");
  const Reply reply = sosie(call);
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, AllOf(HasSubstr(cause), HasSubstr("is not replaced")));
  EXPECT_EQ(content_of(path), before);
}

class EachOutput : public testing::TestWithParam<OutputOption> {
 protected:
  [[nodiscard]] Words call_for(const std::string& target) const {
    Words call = GetParam().call;
    std::ranges::replace(call, std::string("@"), system.path());
    return call + Words{target};
  }
  void write() const {
    const Reply reply = sosie(call_for(path));
    ASSERT_EQ(reply.status, 0) << reply.messages;
  }
  void save(const std::string& text) const { std::ofstream(path, std::ios::binary) << text; }

  TempFile system{"doorbell.aut", doorbell};
  std::string path = system.folder() + "/out" + GetParam().ending;
};

TEST_P(EachOutput, ReplacesItsOwnEarlierOneEvenWithOtherLineBreaks) {
  write();
  save(replace_all(content_of(path), '\n', "\r\n"));
  std::ofstream(system.path()) << replace_all(doorbell, "dong", "buzz");
  write();
  EXPECT_THAT(content_of(path), AllOf(Not(HasSubstr("\r")), Not(HasSubstr("dong"))));
}

TEST_P(EachOutput, LeavesOneThatWasEdited) {
  write();
  save(content_of(path) + "my own line\n");
  expect_to_stay(path, call_for(path), "has been changed");
}

TEST_P(EachOutput, LeavesAFileOfTheUserAlsoBehindALink) {
  save("the work of a week\n");
  expect_to_stay(path, call_for(path), "of Sosie");
  const std::string link = system.folder() + "/link" + GetParam().ending;
  files::create_symlink(path, link);
  expect_to_stay(path, call_for(link), "of Sosie");
}

TEST_P(EachOutput, ReplacesOneWithoutAChecksumIfItHasTheMarkOrIsTheSame) {
  write();
  const std::string plain = std::regex_replace(content_of(path), std::regex(".*checksum.*\n"), "");
  files::remove(system.folder() + "/.out" + GetParam().ending + ".sosie");
  save(GetParam().has_mark ? plain + "\n\n\n" : plain);
  write();
  EXPECT_THAT(content_of(path), Not(testing::EndsWith("\n\n\n")));
}

INSTANTIATE_TEST_SUITE_P(Replacing, EachOutput, testing::ValuesIn(output_options()),
                         [](const auto& option) { return option.param.name; });

TEST(Replacing, AnEditedSliceIsKnownUnderAnotherName) {
  const TempFile first("first.sos", "");
  const Words slice = {"slice", project_path("examples/tutorial/flood.sos"), "-p", "1", "-o"};
  ASSERT_EQ(sosie(slice + Words{first.path()}).status, 0);
  const std::string mine = first.beside("mine.sos", first.content() + "const extra = 1;\n");
  expect_to_stay(mine, slice + Words{mine}, "has been changed");
}

TEST(Replacing, AMutantLeavesAnEditedOneAndThoseThatAreInputs) {
  const TempFile model("flood.sos", content_of(project_path("examples/tutorial/flood.sos")));
  const json mutants = json_of({"mutate", model.path(), "--list"})["mutants"];
  const std::string folder = model.folder() + "/faulty";
  const std::string path = model.beside("faulty/one.sos", "");
  const auto show = [&](std::size_t which) {
    return Words{"mutate", model.path(), "--show", mutants[which]["id"], "-o", path};
  };
  ASSERT_EQ(sosie(show(0)).status, 0);
  const std::string first = content_of(path);
  ASSERT_EQ(sosie(show(1)).status, 0);
  EXPECT_NE(content_of(path), first);

  expect_to_stay(path, show(0) + Words{"--mutants", folder}, "which the command reads");
  std::ofstream(path, std::ios::app) << "// mine\n";
  expect_to_stay(path, show(0), "has been changed");
}

TEST(Replacing, AStoreLeavesEvenAFileOfOneByte) {
  const TempFile note("count", "7");
  expect_to_stay(note.path(),
                 {"mutate", project_path("examples/tutorial/flood.sos"), "--store", note.path()},
                 "no store");
}

TEST(Replacing, TwoOutputsMayNotMeetByALink) {
  const TempFile home("unused", "");
  files::create_directory_symlink(home.folder(), home.folder() + "/here");
  const Reply reply =
      sosie({"mutate", project_path("examples/tutorial/flood.sos"), "--list", "--junit",
             home.folder() + "/out", "--report", home.folder() + "/here/out"});
  EXPECT_THAT(reply.messages, HasSubstr("already reads or writes"));
}

TEST(Replacing, AFileThatAProgramNeedsStays) {
  const TempFile model("model.toml",
                       "command = 'true'\nfiles = ['page.html']\n[variables]\nx = 'int'\n"
                       "[goals]\nup = 'P=? [ F x > 0 ]'\n");
  const std::string page = model.beside("page.html", "<h1><small>sosie check</small></h1>\n");
  expect_to_stay(page, {"check", model.path(), "--report", page}, "already reads");
}

class PurposeTests : public testing::Test {
 protected:
  [[nodiscard]] std::string purpose(const std::string& name, const std::string& label) const {
    return system.beside("purposes/" + name + ".aut",
                         "des (0, 2, 2)\n(0, \"" + label + "\", 1)\n(1, ACCEPT, 1)\n");
  }

  TempFile system{"doorbell.aut", doorbell};
  std::string suite = system.folder() + "/suite";
  Words generate = {"generate", system.path(), "--purpose", system.folder() + "/purposes",
                    "-o",       suite};
};

TEST_F(PurposeTests, AreReplacedUntilOneIsEdited) {
  static_cast<void>(purpose("a", "!ding") + purpose("b", "!ding"));
  ASSERT_EQ(sosie(generate).status, 0);
  static_cast<void>(purpose("a", "!dong"));
  ASSERT_EQ(sosie(generate).status, 0);
  const std::string longer = content_of(suite + "/a.aut");
  EXPECT_THAT(longer, HasSubstr("!dong"));

  const std::string edited =
      system.beside("suite/b.aut", replace_all(content_of(suite + "/b.aut"), "ding", "ring"));
  static_cast<void>(purpose("a", "!ding"));
  expect_to_stay(edited, generate, "has been changed");
  EXPECT_EQ(content_of(suite + "/a.aut"), longer);
}

TEST_F(PurposeTests, AreNotReplacedInAFolderThatIsRead) {
  static_cast<void>(purpose("a", "!ding"));
  ASSERT_EQ(sosie(generate).status, 0);
  const std::string test = suite + "/a.aut";
  const std::string link = system.folder() + "/merged.aut";
  files::create_symlink(test, link);
  expect_to_stay(test, {"lts", "merge", suite, "-o", link}, "which the command reads");
}

TEST(Replacing, ASuiteStaysWhileItIsAnInput) {
  const TempFile home("unused", "");
  const std::string suite = home.folder() + "/suite";
  const std::string alarm = project_path("examples/car-alarm/car_alarm.scxml");
  const Words generate = {"generate", alarm, "--operators", "MT", "-o", suite};
  ASSERT_EQ(sosie(generate).status, 0);
  const std::string index = suite + "/suite.json";
  expect_to_stay(index, generate + Words{"--tests", suite}, "this command reads");
  expect_to_stay(index, generate + Words{"--stryker", index}, "already reads or writes");
  const Words mutate = {"mutate", alarm, "--operators", "MT", "--tests", suite};
  expect_to_stay(index, mutate + Words{"--stryker", index}, "no Stryker report");

  const Words with_report = mutate + Words{"--report", suite + "/score.html"};
  EXPECT_EQ(sosie(with_report).status, 0);
  EXPECT_EQ(sosie(with_report).status, 0);
}

}  // namespace
}  // namespace sosie::test
