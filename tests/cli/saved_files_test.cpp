// Each kind of input gives the same result, however an editor has saved it, and in any locale.

#include <filesystem>
#include <fstream>
#include <regex>

#include "built.hpp"
#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

namespace files = std::filesystem;

struct Input {
  const char* name;
  /// Its folder is copied. In `command`, a word that begins with `./` names a file there.
  std::string file;
  std::string command;
  /// How a comment begins; empty if there are none.
  std::string comment = "//";
};

std::ostream& operator<<(std::ostream& out, const Input& input) {
  return out << input.name;
}

std::string replaced(const std::string& text, const std::string& pattern, const std::string& by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

std::string in_encoding(const std::string& text, const std::string& encoding) {
  const TempFile file("text", text);
  output_of("iconv -f UTF-8 -t " + encoding + " -o " + file.path() + ".out " + file.path());
  return content_of(file.path() + ".out");
}

std::map<std::string, std::string> variants_of(const std::string& text, const std::string& mark) {
  const std::string byte_order_mark = "\xEF\xBB\xBF";
  const std::string wide =
      byte_order_mark + replaced(text, "encoding=.UTF-8.", "encoding='UTF-16'");
  std::map<std::string, std::string> variants = {
      {"CRLF", replaced(text, "\n", "\r\n")},
      {"byte-order mark", byte_order_mark + text},
      {"UTF-16LE", in_encoding(replaced(wide, "\n", "\r\n"), "UTF-16LE")},
      {"UTF-16BE", in_encoding(wide, "UTF-16BE")},
      {"tabs", replaced(text, "\n +", "\n\t")},
      {"no final newline", replaced(text, "\n+$", "")}};
  const bool is_xml = mark == "<!--";
  if (!mark.empty()) {
    variants["other scripts"] = text + mark + " Привет, 世界, مرحبا" + (is_xml ? " -->\n" : "\n");
  }
  if (is_xml) {
    variants["Latin-1"] = "<?xml version='1.0' encoding='ISO-8859-1'?>" +
                          replaced(text, R"(<\?xml[^>]*>)", "") +
                          "<!-- Gr\xF6\xDF"
                          "e -->\n";
  }
  return variants;
}

class Copy {
 public:
  explicit Copy(Input input) : input_(std::move(input)) {
    files::copy(files::path(project_path(input_.file)).parent_path(), folder_,
                files::copy_options::recursive);
  }

  [[nodiscard]] Words command() const {
    Words words = words_of("sosie " + input_.command);
    for (std::string& word : words) {
      word = word.starts_with("./") ? (folder_ / word.substr(2)).string() : word;
    }
    return words;
  }

  [[nodiscard]] Reply reply_to(const std::string& bytes) const {
    std::ofstream(folder_ / files::path(input_.file).filename(), std::ios::binary) << bytes;
    return sosie(command());
  }

 private:
  Input input_;
  TempFile home_{"nothing", ""};
  files::path folder_ = files::path(home_.folder()) / "my models (größer)";
};

class SavedFiles : public testing::TestWithParam<Input> {};

TEST_P(SavedFiles, GiveTheSameResult) {
  const Copy copy(GetParam());
  const std::string text = content_of(project_path(GetParam().file));
  const Reply plain = copy.reply_to(text);
  ASSERT_EQ(plain.status, 0) << plain.messages;
  ASSERT_NE(plain.out, "");
  for (const auto& [name, bytes] : variants_of(text, GetParam().comment)) {
    const Reply reply = copy.reply_to(bytes);
    EXPECT_EQ(reply.status, 0) << name << ": " << reply.messages;
    EXPECT_EQ(reply.out, plain.out) << name;
  }
  EXPECT_NE(copy.reply_to("(" + text.substr(0, text.size() / 7) + "\"").out, plain.out);
  // An empty file is fine for some kinds, and for none is it a reason to crash.
  EXPECT_THAT(copy.reply_to("").status, testing::AnyOf(0, 1, 2));
}

std::vector<Input> inputs() {
  const std::string alarm = "examples/car-alarm/";
  const std::string pumps = "check ./pumps.sm --properties ./pumps.props -p first_outage --runs 20";
  const std::string brake = "check ./brake.eaxml --runs 2";
  const std::string events = " --events Close,Lock,20,Open";
  const std::string seeds = "tests/fuzz/seeds/";
  const std::string bench = "test ./test.csv --against ./bench.csv";
  std::vector<Input> all = {
      {"sos", "examples/tutorial/flood.sos", "check ./flood.sos --runs 20"},
      {"prism", "examples/prism/pumps.sm", pumps},
      {"properties", "examples/prism/pumps.props", pumps},
      {"jani", seeds + "queue.jani", "check ./queue.jani --runs 20", ""},
      {"overrides", seeds + "causes.json", "simulate ./courier.sos --force ./causes.json", ""},
      {"uppaal", "examples/timed/charger.xml", "check ./charger.xml -p 1 --runs 5", "<!--"},
      {"eaxml", "examples/brake/brake.eaxml", brake, "<!--"},
      {"side_file", "examples/brake/brake.toml", brake, "#"},
      {"signals", seeds + "test.csv", bench, "#"},
      {"recording", seeds + "bench.csv", bench, "#"},
      {"program", "examples/python/wildfire.toml", "check ./wildfire.toml --runs 5", "#"},
      {"spectra", "examples/relay/records.csv", "localize --spectra ./records.csv --method ochiai",
       "#"},
      {"parameters", "examples/tsunami/tests.csv",
       "mutate ./tsunami.sos --tests ./tests.csv -p land_existence --operators FR --only Manager "
       "--runs 20",
       "#"},
      {"policies", "examples/traffic/policy.xml", "mutate ./policy.xml --list --operators ROR",
       "<!--"},
      {"aut", alarm + "alarm.aut", "lts check ./alarm.aut ./p1.mcl", ""},
      {"dot", seeds + "door.dot", "lts reduce ./door.dot --by strong -o ./out.aut"},
      {"formula", alarm + "p1.mcl", "lts check ./alarm.aut ./p1.mcl", ""},
      {"purpose", alarm + "purposes/after20.aut",
       "generate " + project_path(alarm + "alarm.aut") + " --purpose ./after20.aut -o ./out", ""},
      {"uml", alarm + "car_alarm.uml", "simulate ./car_alarm.uml" + events, "<!--"},
      {"scxml", alarm + "car_alarm.scxml", "simulate ./car_alarm.scxml" + events, "<!--"},
      {"actions", alarm + "car_alarm.sos", "lts reduce ./car_alarm.sos --by strong -o ./out.aut"},
      {"suite", seeds + "suite.json",
       "test ./suite.json --against " + project_path(alarm + "car_alarm.uml"), ""},
      {"labels", alarm + "labels.toml",
       "test " + project_path(seeds + "suite.json") + " --map ./labels.toml --command " +
           project_path(alarm + "adapter.py"),
       "#"}};
  if (files::exists(build_folder() / "sosie-sumo")) {
    const std::string city = "simulate ./policy.xml --tests ./city.sumocfg";
    all.push_back({"scenario", "examples/traffic/city.sumocfg", city, "<!--"});
    all.push_back({"routes", "examples/traffic/city.rou.xml", city, "<!--"});
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(Slow, SavedFiles, testing::ValuesIn(inputs()));

// This one has a decimal comma, another capital for `i`, and no UTF-8.
TEST(SlowLocale, TurkishChangesNothing) {
  const TempFile locales("nothing", "");
  output_of("localedef -i tr_TR -f ISO-8859-9 " + locales.folder() + "/tr_TR");
  const std::string turkish = "env LC_ALL=tr_TR LOCPATH=" + locales.folder();
  ASSERT_EQ(output_of(turkish + " locale decimal_point"), ",\n");
  for (const Input& input : inputs()) {
    const Copy copy(input);
    const Reply plain = Process(copy.command(), ":", "env LC_ALL=C").finish();
    const Reply reply = Process(copy.command(), ":", turkish).finish();
    EXPECT_EQ(reply.status, 0) << input << ": " << reply.messages;
    EXPECT_EQ(reply.out, plain.out) << input;
  }
}

}  // namespace
}  // namespace sosie::test
