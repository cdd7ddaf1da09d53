#include "machines.hpp"

namespace sosie::test {
namespace {

const std::string dispenser = R"(const PRICE = 2;
enum Drink { Tea, Coffee }
actions Dispenser {
  var credit: 0..PRICE + 1;
  var chosen = Tea;
  var is_brewing = false;
  input Coin(value: 1..3) when not is_brewing and credit + value <= PRICE { credit += value; }
  internal Choose(drink: Drink) when credit == PRICE { credit = 0; chosen = drink; is_brewing = true; }
  output Serve(chosen) when is_brewing { is_brewing = false; }
})";

TEST(ActionSystem, TakesAnyActionThatIsEnabledWithAnyParameters) {
  EXPECT_TRUE(
      has_traces("m.sos", dispenser,
                 "0 ?Coin(1) 1, 1 ?Coin(1) 2, 0 ?Coin(2) 2, 2 !Serve(Tea) 0, 2 !Serve(Coffee) 0"));
  EXPECT_TRUE(has_traces("m.sos", dispenser, "0 ?Coin(1) 2, 2 !Serve(Tea) 0, 2 !Serve(Coffee) 0",
                         {"--set", "PRICE=1"}));
}

TEST(ActionSystem, IsConvertedAndChecked) {
  const TempFile model("m.sos", dispenser);
  const std::string drawing = model.folder() + "/m.dot";
  ASSERT_EQ(sosie({"convert", model.path(), "-o", drawing}).status, 0);
  EXPECT_EQ(sosie({"lts", "compare", model.path(), drawing, "--by", "strong"}).status, 0);
  EXPECT_EQ(sosie({"lts", "check", model.path(), "<true* . \"obs Serve(Coffee)\"> true"}).status,
            0);
  EXPECT_EQ(sosie({"lts", "check", model.path(), "<\"obs Serve(Coffee)\"> true"}).status, 1);
  EXPECT_THAT(sosie({"check", model.path()}).messages, HasSubstr("a machine has no probabilities"));
}

TEST(ActionSystem, TheCarAlarmIsTheSameAsItsStateMachine) {
  EXPECT_EQ(sosie({"lts", "compare", car_alarm("car_alarm.sos"), car_alarm("car_alarm.uml"), "--by",
                   "trace"})
                .status,
            0);
}

TEST(ActionSystem, RefusesByPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"var x = 0.5;", "no bounded values"},
      {"var x: 0..2 = 2;", "does not include its end"},
      {"input A(n: int);", "give each a range"},
      {"input A(n: 0..2) { n = 1; }", "`n` cannot be changed"},
      {"output A when 1;", "must be"},
      {"output pass;", "the verdict of a test"},
      {"input A { beep(); }", "an output is an action too"},
      {"step { }", "expected `var`, `input`, `output` or `internal`"}};
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(refusal_of("m.sos", "actions M {\n" + content + "\n}"),
                AllOf(HasSubstr("m.sos:2:"), HasSubstr(cause)));
  }
}

TEST(ActionSystem, OneWithoutEndStopsAtTheLimit) {
  EXPECT_THAT(
      refusal_of("m.sos", "actions M { var n = 0; input A { n += 1; } }", {"--max-states", "50"}),
      HasSubstr("raise --max-states, which is now 50"));
}

TEST(ActionSystem, RefusesAFaultyDelayAndAMisspeltKeyword) {
  EXPECT_THAT(refusal_of("m.sos", "actions { output after(1 / 3); }"),
              AllOf(HasSubstr("m.sos:1:"), HasSubstr("is no delay")));
  EXPECT_THAT(refusal_of("m.sos", "action A { input a; }"),
              AllOf(HasSubstr("m.sos:1:"), HasSubstr("`actions`")));
}

}  // namespace
}  // namespace sosie::test
