// A file's content says what it is, whatever its name.

#include "formats/policies/policy.hpp"
#include "formats/xml/kind.hpp"
#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

std::string example_text(const std::string& name) {
  return content_of(project_path("examples/" + name));
}

/// With a comment before the root that names the roots of all other formats.
std::string with_misleading_comment(std::string text) {
  return text.insert(text.starts_with("<?xml") ? text.find("?>") + 2 : 0,
                     "<!-- <scxml> <nta> <policySet> <EAXML> <uml:Model> -->");
}

TEST(Recognition, TheRootDecidesAndThenTheEnding) {
  using enum xml::Kind;
  const std::vector<std::tuple<std::string, std::string, xml::Kind>> cases = {
      {"a.uml", "<sc:scxml><broken", scxml},
      {"a.scxml", "<?xml version='1.0'?>\n<!DOCTYPE nta PUBLIC 'a' 'b'>\n<nta/>", uppaal},
      {"a", "\xEF\xBB\xBF <PolicySet/>", policies},
      {"a.txt", R"(<u:Package xmlns:u="http://www.omg.org/spec/UML/20131001"/>)", uml},
      {"a.xml", std::string("\xFF\xFE<\0E\0A\0X\0M\0L\0/\0>\0", 18), eaxml},
      {"a.SCXML", "<html/>", scxml},
      {"a.sos", "const ok = 1 <nta ;", unknown}};
  for (const auto& [name, text, kind] : cases) {
    EXPECT_EQ(xml::kind_of_file(TempFile(name, text).path()), kind) << name;
  }
}

TEST(Recognition, EachModelRunsAlikeUnderAnyName) {
  const auto run_of = [](const std::string& path) {
    const Reply reply = sosie({"simulate", path, "--seed", "1"});
    EXPECT_EQ(reply.status, 0) << reply.messages;
    return replace_all(reply.out, path, "");
  };
  for (const std::string example : {"car-alarm/car_alarm.scxml", "car-alarm/car_alarm.uml",
                                    "timed/charger.xml", "brake/brake.eaxml"}) {
    const std::string expected = run_of(project_path("examples/" + example));
    for (const char* name : {"m.XML", "m", "m.uml"}) {
      const TempFile model(name, with_misleading_comment(example_text(example)));
      static_cast<void>(model.beside("m.toml", example_text("brake/brake.toml")));
      EXPECT_EQ(run_of(model.path()), expected) << example << " as " << name;
    }
  }
}

TEST(Recognition, AnActionSystemNeedsNoEnding) {
  const TempFile model("m.txt", "actions M { input Go; }");
  const std::string expected = model.beside("m.aut", "des (0, 1, 1)\n(0, \"ctr Go\", 0)\n");
  EXPECT_EQ(sosie({"lts", "compare", model.path(), expected, "--by", "trace"}).status, 0);
}

TEST(Recognition, PoliciesMayHaveAnyNameAndAPrefix) {
  Sources sources;
  const std::string plain = example_text("traffic/policy.xml");
  std::string text = replace_all(plain, "<policySet", R"(<p:policySet xmlns:p="urn:policies")");
  text = replace_all(replace_all(text, "</policy", "</p:policy"), "<policy ", "<p:policy ");
  const TempFile file("m.txt", with_misleading_comment(text));
  EXPECT_TRUE(traffic::is_policy_file(file.path()));
  EXPECT_EQ(meaning_of(traffic::read_policies(sources.load(file.path()))),
            meaning_of(traffic::read_policies(sources.add("plain.xml", plain))));
}

}  // namespace
}  // namespace sosie::test
