// What is taken from an EAXML file and its side file, and what is refused.

#include <fmt/core.h>

#include "subjects/energy/architectures.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

std::string constraint(const std::string& tag, const std::string& content) {
  return fmt::format("<{0}><SHORT-NAME>c</SHORT-NAME>{1}</{0}>\n", tag, content);
}

std::string valued(const std::string& tag, double value) {
  return fmt::format("<{0}><EA-NUMERICAL-VALUE><VALUE>{1}</VALUE></EA-NUMERICAL-VALUE></{0}>", tag,
                     value);
}

/// Both run every 10 ms and draw 2; `a` runs for 1 ms, and `b` for 3.
std::string annotated(const std::string& more = "") {
  return eaxml(
      "<EVENT-FUNCTION><SHORT-NAME>all</SHORT-NAME><FUNCTION-TYPE-REF>/P/Part</FUNCTION-TYPE-REF></"
      "EVENT-FUNCTION>\n"
      "<EVENT-FUNCTION><SHORT-NAME>one</SHORT-NAME><FUNCTION-IREF><FUNCTION-PROTOTYPE-TARGET-REF>/"
      "P/Top/b"
      "</FUNCTION-PROTOTYPE-TARGET-REF></FUNCTION-IREF></EVENT-FUNCTION>\n" +
      constraint("PERIODIC-CONSTRAINT", "<NAME>0.01</NAME><EVENT-REF>/P/all</EVENT-REF>") +
      constraint("EXECUTION-TIME-CONSTRAINT",
                 valued("UPPER", 0.003) + "<START-REF>/P/one</START-REF>") +
      constraint("EXECUTION-TIME-CONSTRAINT", "<NAME>0.001</NAME><START-REF>/P/all</START-REF>") +
      constraint("GENERIC-CONSTRAINT",
                 "<KIND>POWERCONSUMPTION</KIND><TARGET-REFS><TARGET-REF>/P/Part</TARGET-REF></"
                 "TARGET-REFS>" +
                     valued("VALUE", 2)) +
      more +
      "Part :: in x :: out y\nTop :: in u :: part a Part :: part b Part :: wire u a.x :: wire a.y "
      "b.x");
}

std::string units(const std::string& more = "") {
  return "[time]\nunit = 'ms'\nfile_unit = 's'\nbound = 50\n" + more;
}

std::string complaint_about(const std::string& model, const std::string& side) {
  const Reply reply = sosie_with_side("check", model, side);
  EXPECT_EQ(reply.status, 2) << reply.messages;
  return reply.messages;
}

TEST(Eaxml, GivesTimesAndPowerOfWhichTheNarrowestCount) {
  EXPECT_NEAR(energy_of(annotated(), units(), 29), 2 * (1 + 3) * 2, 1e-9);
  EXPECT_NEAR(
      energy_of(annotated(), units("[types.Part]\npower = 1\n[components.a]\nperiod = 5"), 29),
      5 * 1 + 2 * 3, 1e-9);
}

TEST(Eaxml, IsReadWithAPrefixAndWithSpacesInNames) {
  const std::string spaced =
      replace_all(replace_all(annotated(), ">Part<", ">Part <"), "/P/Part", "/P/Part ");
  const std::string prefixed = replace_all(replace_all(spaced, "<", "<ea:"), "<ea:/", "</ea:");
  EXPECT_NEAR(energy_of(prefixed, units(), 29), 16, 1e-9);
}

TEST(Eaxml, WarnsOfWhatItPassesOver) {
  const Reply reply = sosie_with_side(
      "check", annotated(constraint("PERIODIC-CONSTRAINT", "<EVENT-REF>/P/gone</EVENT-REF>")),
      units());
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.messages, HasSubstr("model.eaxml:9: the file has no `/P/gone`"));
}

TEST(Eaxml, LeavesAValueOpenThatItGivesTwice) {
  const std::string model = annotated(
      constraint("PERIODIC-CONSTRAINT", "<NAME>0.02</NAME><EVENT-REF>/P/one</EVENT-REF>") +
      constraint("PERIODIC-CONSTRAINT", "<NAME>0.03</NAME><EVENT-REF>/P/one</EVENT-REF>"));
  EXPECT_THAT(complaint_about(model, units()),
              AllOf(HasSubstr("b (Part) lacks trigger"), Not(HasSubstr("a (Part)")),
                    HasSubstr("contradicts line 9")));
}

TEST(Eaxml, LeavesAValueOpenThatIsNoPlainNumberOrDependsOnAMode) {
  for (const char* content : {"<NAME>1</NAME><PERIOD><VALUE>10 s</VALUE></PERIOD>",
                              "<NAME>1</NAME><MODE-REF>/P/Sleep</MODE-REF>"}) {
    const std::string model = annotated(
        constraint("PERIODIC-CONSTRAINT", content + std::string("<EVENT-REF>/P/one</EVENT-REF>")));
    EXPECT_THAT(complaint_about(model, units()),
                AllOf(HasSubstr("b (Part) lacks"), HasSubstr("passed over")));
  }
}

TEST(Eaxml, WarnsOfAComponentThatWaitsForItself) {
  const std::string model = eaxml("Part :: in x :: out y\nTop :: part a Part :: wire a.y a.x");
  const std::string side = units("[types]\nPart = { trigger = 'event', execution = 1, power = 1 }");
  EXPECT_THAT(sosie_with_side("check", model, side).messages, HasSubstr("`a` never starts"));
}

TEST(Eaxml, MustNotContainItself) {
  EXPECT_THAT(complaint_about(eaxml("A :: part b B\nB :: part a A\nTop :: part a A"), ""),
              AllOf(HasSubstr("model.eaxml:5:"), HasSubstr("`A` contains itself: A > B > A")));
}

TEST(SideFiles, NameEachValueThatIsMissing) {
  EXPECT_THAT(complaint_about(eaxml("Part\nTop :: part a Part :: part b Part"),
                              "[components.b]\nperiod = 1"),
              AllOf(HasSubstr("[time] lacks unit, bound"),
                    HasSubstr("a (Part) lacks trigger, execution, power"),
                    HasSubstr("b (Part) lacks execution, power")));
  EXPECT_THAT(complaint_about(annotated(), "[time]\nunit = 'ms'\nbound = 9"),
              HasSubstr("[time] lacks file_unit"));
  EXPECT_THAT(
      complaint_about(annotated(), units("[components.a]\nbranches = [{ when = 'x > 0' }]")),
      HasSubstr("[inputs] lacks u"));
}

TEST(SideFiles, AreRefusedWithTheLineAndTheCause) {
  for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[components.a]\nexecution = 11",
            "the execution time of `a`, 11 ms, is above its period, 10 ms"},
           {"\n[components.c]", "the system has no component `c`"},
           {"\n[types.Prat]", "did you mean `Part`?"},
           {"[inputs]\nv = 1", "the system has no input `v`"},
           {"[inputs]\nu = [2, 1]", "the least and the greatest"},
           {"[types.Part]\npwer = 1", "did you mean `power`?"},
           {"[types.Part]\npower = -1", "`power` must be 0 or more"},
           {"[types.Part]\npower = 1,5", "this is not TOML"},
           {"[types.Part]\nperiod = '5'", "`period` must be a number"},
           {"[types.Part]\nexecution = 0", "a time must be from"},
           {"[components.a]\non = ['x']", "`a` has no use for `on`"},
           {"[types.Part]\non = ['x']", "`a` has no use for `on`"},
           {"[types.Part]\nexecution = 1.4e-9", "at most nine decimals"},
           {"[types.Part]\nbranches = [{ when = '0 < x < 2' }]", "compares a truth value"},
           {"[types.Part]\nbranches = [{ when = 'not x > 2' }]", "compares a truth value"},
           {"[types]\nPart = { trigger = 'event', on = ['y'] }", "`a` has no input `y`"},
           {"[types.Part]\nbranches = [{ when = 'z > 0' }]", "`a` has no port or state `z`"},
           {"[types.Part]\nbranches = [{ when = 'x = 1' }]", "a behaviour cannot have this"},
           {"[types.Part]\nbranches = [{ when = 'x > 0.5' }]", "only whole numbers"},
           {"[types.Part]\nbranches = [{ set = { x = 1 } }]", "`x` is an input"},
           {"[types.Part]\nbranches = [{ cost = 1 }, { cost = 2 }]", "never taken"},
           {"[components.b]\nbranches = [{ when = 'x > 0' }]",
            "`y` of `a`, which no branch of that sets"}}) {
    EXPECT_THAT(complaint_about(annotated(), units(lines)),
                AllOf(HasSubstr("model.toml:6:"), HasSubstr(cause)));
  }
  EXPECT_THAT(complaint_about(annotated(), "format = 2"), HasSubstr("reads the format 1"));
}

TEST(Skeletons, GuessNothingAndReplaceNothing) {
  const TempFile model("model.eaxml", eaxml("Part :: in x :: out y\nTop :: part a Part"));
  const std::string side = model.folder() + "/model.toml";
  EXPECT_THAT(sosie({"check", model.path()}).messages, HasSubstr("sosie convert"));
  ASSERT_EQ(sosie({"convert", model.path(), "-o", side}).status, 0);
  EXPECT_THAT(sosie({"check", model.path()}).messages,
              HasSubstr("a (Part) lacks trigger, execution, power"));
  std::string filled = content_of(side);
  for (const auto& [key, value] :
       std::vector<std::pair<std::string, std::string>>{{"unit = \"?\"", "unit = 's'"},
                                                        {"bound = ?", "bound = 9"},
                                                        {"period = ?", "period = 4"},
                                                        {"execution = ?", "execution = 1"},
                                                        {"power = ?", "power = 3"}}) {
    filled = replace_all(filled, "# " + key, value);
  }
  ASSERT_EQ(model.beside("model.toml", filled), side);
  EXPECT_EQ(check_file(model.path(), {"--runs", "2"}).at(0).estimate, 6);
  EXPECT_EQ(sosie({"convert", model.path(), "-o", side}).status, 2);
  EXPECT_EQ(content_of(side), filled);
}

}  // namespace
}  // namespace sosie::test
