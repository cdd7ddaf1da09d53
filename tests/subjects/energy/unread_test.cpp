// What an EAXML file says, and Sosie cannot honour, is never dropped or guessed.

#include <fmt/core.h>

#include "subjects/energy/architectures.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

std::string named_element(const std::string& tag, const std::string& name,
                          const std::string& content) {
  return fmt::format("<{0}><SHORT-NAME>{1}</SHORT-NAME>{2}</{0}>\n", tag, name, content);
}

/// Two parts with a period of 10 from the file, after these elements.
std::string timed_pair(const std::string& elements, const std::string& wires = "wire a.y b.x") {
  return eaxml(
      elements +
      named_element("EVENT-FUNCTION", "each", "<FUNCTION-TYPE-REF>/P/Part</FUNCTION-TYPE-REF>") +
      named_element("EVENT-FUNCTION", "whole", "<FUNCTION-TYPE-REF>/P/Top</FUNCTION-TYPE-REF>") +
      named_element("PERIODIC-CONSTRAINT", "usual",
                    "<NAME>10</NAME><EVENT-REF>/P/each</EVENT-REF>") +
      "Part :: in x :: out y\nSpare\nTop :: part a Part :: part b Part :: " + wires);
}

const std::string side_of_pair =
    "[time]\nunit = 'ms'\nfile_unit = 'ms'\nbound = 50\nhold = 10\n[types.Part]\nexecution = "
    "1\npower = 1\n";

std::string refusal_of_pair(const std::string& model, const std::string& side = side_of_pair) {
  const Reply reply = sosie_with_side("check", model, side);
  EXPECT_EQ(reply.status, 2) << reply.messages;
  return reply.messages;
}

TEST(UnreadEaxml, ATimingConstraintNeedsAValueOrIgnoreInTheSideFile) {
  const std::string port_event = named_element(
      "EVENT-FUNCTION-FLOW-PORT", "arrival",
      "<PORT-IREF><FUNCTION-FLOW-PORT-REF>/P/Part/x</FUNCTION-FLOW-PORT-REF></PORT-IREF>");
  for (const auto& [tag, event, more, cause] : std::vector<std::array<std::string, 4>>{
           {"PERIODIC-CONSTRAINT", "gone", "", "the file lacks what it refers to"},
           {"PERIODIC-CONSTRAINT", "whole", "", "`Top` has parts"},
           {"PERIODIC-CONSTRAINT", "arrival", "", "EVENT-FUNCTION-FLOW-PORT is not implemented"},
           {"PERIODIC-CONSTRAINT", "each", "<JITTER><VALUE>2</VALUE></JITTER>", "its JITTER"},
           {"PERIODIC-CONSTRAINT", "each", "<MINIMUM><VALUE>20</VALUE></MINIMUM>", "its MINIMUM"},
           {"PERIODIC-CONSTRAINT", "each", "<OFFSET><VALUE>2</VALUE></OFFSET>", "its OFFSET"},
           {"PERIODIC-CONSTRAINT", "each", "<EVENT-REF>/P/each</EVENT-REF>",
            "more than one EVENT-REF"},
           {"SPORADIC-CONSTRAINT", "each", "", "SPORADIC-CONSTRAINT is not implemented"}}) {
    const std::string model = timed_pair(
        named_element(tag, "odd",
                      fmt::format("<NAME>10</NAME>{}<EVENT-REF>/P/{}</EVENT-REF>", more, event)) +
        port_event);
    EXPECT_THAT(refusal_of_pair(model), AllOf(HasSubstr("model.eaxml:3:"), HasSubstr(cause),
                                              HasSubstr("ignore = [\"odd\"]")));
    // Each part runs at 10 and 20, or at 5 to 25.
    EXPECT_NEAR(energy_of(model, "ignore = ['odd']\n" + side_of_pair, 29), 4, 1e-9);
    EXPECT_NEAR(energy_of(model, side_of_pair + "period = 5", 29), 10, 1e-9);
  }
}

TEST(UnreadEaxml, AChildThatChangesNothingIsNoObstacle) {
  const std::string model = timed_pair(
      named_element("PERIODIC-CONSTRAINT", "same",
                    "<NAME>10</NAME><MINIMUM><VALUE>10</VALUE></MINIMUM><JITTER><VALUE>0</VALUE>"
                    "</JITTER><OFFSET/><EVENT-REF>/P/each</EVENT-REF>") +
      named_element("EXECUTION-TIME-CONSTRAINT", "short",
                    "<NAME>1</NAME><START-REF>/P/each</START-REF><STOP-REF>/P/each</STOP-REF>"));
  EXPECT_NEAR(energy_of(model, side_of_pair, 29), 4, 1e-9);
}

TEST(UnreadEaxml, ATriggerMayHaveNoCondition) {
  for (const std::string tag : {"TRIGGER-CONDITION", "VALUES"}) {
    const std::string model = timed_pair(
        named_element("FUNCTION-TRIGGER", "t",
                      fmt::format("<{0}>x &gt; 3</{0}><TRIGGER-POLICY>TIME</TRIGGER-POLICY>"
                                  "<FUNCTION-REF>/P/Part</FUNCTION-REF>",
                                  tag)));
    EXPECT_THAT(refusal_of_pair(model, side_of_pair + "period = 5"), HasSubstr("its " + tag));
    EXPECT_NEAR(energy_of(model, "ignore = ['t']\n" + side_of_pair, 29), 4, 1e-9);
  }
}

TEST(UnreadEaxml, AnExecutionTimeIsOfOneFunctionWithoutABreak) {
  const std::string spare =
      named_element("EVENT-FUNCTION", "spare", "<FUNCTION-TYPE-REF>/P/Spare</FUNCTION-TYPE-REF>");
  for (const std::string tag : {"STOP-REF", "PREEMPTION-REFS"}) {
    const std::string model = timed_pair(
        spare +
        named_element(
            "EXECUTION-TIME-CONSTRAINT", "long",
            fmt::format("<NAME>1</NAME><START-REF>/P/each</START-REF><{0}>/P/spare</{0}>", tag)));
    EXPECT_THAT(refusal_of_pair(model, replace_all(side_of_pair, "execution = 1\n", "")),
                HasSubstr("its " + tag));
  }
}

TEST(UnreadEaxml, AConstraintOutsideTheSystemIsNoObstacle) {
  const std::string model = timed_pair(
      named_element("EVENT-FUNCTION", "spare", "<FUNCTION-TYPE-REF>/P/Spare</FUNCTION-TYPE-REF>") +
      named_element("SPORADIC-CONSTRAINT", "odd", "<EVENT-REF>/P/spare</EVENT-REF>"));
  EXPECT_NEAR(energy_of(model, side_of_pair, 29), 4, 1e-9);
}

TEST(UnreadEaxml, APeriodDoesNotStandInForATriggerThatCannotBeTaken) {
  for (const std::string policy : {"<TRIGGER-POLICY>SOMETIMES</TRIGGER-POLICY>",
                                   "<TRIGGER-POLICY>EVENT</TRIGGER-POLICY><PORT-REFS><PORT-REF>/P/"
                                   "Part/y</PORT-REF></PORT-REFS>"}) {
    EXPECT_THAT(refusal_of_pair(timed_pair(named_element(
                    "FUNCTION-TRIGGER", "t", policy + "<FUNCTION-REF>/P/Part</FUNCTION-REF>"))),
                HasSubstr("a (Part) lacks trigger"));
  }
}

TEST(UnreadEaxml, PortsAndConnectorsMustSayWhatFlows) {
  const std::string model = timed_pair("");
  const std::string input = "<DIRECTION>IN</DIRECTION>";
  EXPECT_THAT(refusal_of_pair(replace_all(model, input, "")), HasSubstr("has no DIRECTION"));
  EXPECT_THAT(refusal_of_pair(replace_all(model, ">IN<", ">INPUT<")),
              HasSubstr("unknown DIRECTION `INPUT`"));
  EXPECT_THAT(refusal_of_pair(replace_all(
                  model, input, input + "<DEFAULT-VALUE><VALUE>7</VALUE></DEFAULT-VALUE>")),
              HasSubstr("has a DEFAULT-VALUE"));
  EXPECT_THAT(refusal_of_pair(timed_pair("", "wire a.x b.x")),
              HasSubstr("both its ends take data"));
}

TEST(InoutPorts, ThatNoBranchSetsOnlyListen) {
  const std::string model = replace_all(
      eaxml("Node :: in bus\nTop :: part talker Node :: part idle Node :: part reader Node :: wire "
            "talker.bus reader.bus :: wire idle.bus reader.bus"),
      ">IN<", ">INOUT<");
  const std::string side =
      "[time]\nunit = 'ms'\nbound = 50\n[types.Node]\nperiod = 10\nexecution = 1\npower = 0\n"
      "[components.reader]\nbranches = [{ when = 'bus == 7', cost = 1 }]\n";
  // The reader starts at 10, 20 and 30, and the talker has written from 11 on.
  EXPECT_NEAR(
      energy_of(model, side + "[components.talker]\nbranches = [{ set = { bus = 7 } }]", 35), 2,
      1e-9);
  EXPECT_THAT(refusal_of_pair(model, side), HasSubstr("which no branch of that sets"));
}

}  // namespace
}  // namespace sosie::test
