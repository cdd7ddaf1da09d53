#include <cmath>

#include "harness.hpp"

namespace sosie::test {
namespace {

constexpr const char* counter = "module m x : [0..3]; [go] x<3 -> (x'=x+1); endmodule ";

std::string value_of(const std::string& expression) {
  return trace(std::string("dtmc ") + counter, {expression}, 0).at(0);
}

void expect_prism_refused(const std::string& line, const std::string& cause) {
  const Reply reply = sosie_on("simulate", std::string(counter) + "\n" + line);
  EXPECT_EQ(reply.status, 2) << line;
  EXPECT_THAT(reply.messages, AllOf(HasSubstr("model:2:"), HasSubstr(cause))) << line;
}

void expect_property_refused(const std::string& property, const std::string& cause) {
  const std::string model =
      std::string("ctmc label \"end\" = x=3; rewards true : 1; endrewards ") + counter;
  const Reply reply = sosie_on("check", model, {"-p", property});
  EXPECT_EQ(reply.status, 2) << property;
  EXPECT_THAT(reply.messages, HasSubstr(cause)) << property;
}

TEST(PrismExpressions, FollowPrismsArithmetic) {
  EXPECT_EQ(value_of("7/2"), "3.5");
  EXPECT_EQ(value_of("mod(x-1, 4)"), "3");
  EXPECT_EQ(value_of("mod(0-(x+5), 3)"), "1");
  EXPECT_EQ(value_of("-2^2 + 2^3^2"), "516");
  EXPECT_EQ(value_of("round(x-2.5) + floor(x-0.5) + ceil(x+0.1)"), "-2");
  EXPECT_EQ(value_of("log(8, 2) + pow(4, .5) + func(max, 1, x, 3e0)"), "8");
  EXPECT_EQ(value_of("1/x"), "inf");
  EXPECT_EQ(value_of("min(7)"), "7");
}

TEST(PrismExpressions, FollowPrismsPrecedence) {
  EXPECT_EQ(value_of("!x=1"), "true");
  EXPECT_EQ(value_of("true | false & false"), "true");
  EXPECT_EQ(value_of("false => false => false"), "true");
  EXPECT_EQ(value_of("false <=> true | true"), "false");
  EXPECT_EQ(value_of("x>0 ? 1 : x<0 ? 2 : 3"), "3");
  EXPECT_EQ(value_of("x<-1 = false"), "true");
}

TEST(PrismModel, TakesOldKeywordsAndDeclarationsInAnyOrder) {
  const std::string model =
      "module m x : [0..N] init K; [] x<N -> r*p : (x'=x+1); endmodule "
      "const K = N-2; const int N = 5; rate r = 4; prob p = 0.25; ";
  EXPECT_EQ(outcome("probabilistic " + model, "P=? [ F[2,2] x=5 ]"), 1);
  EXPECT_TRUE(has_value(model + "stochastic", "P=? [ F<=1 x=4 ]", 1 - std::exp(-1)));
}

TEST(PrismModel, TakesAFractionForAConstant) {
  const std::string model = std::string("dtmc const double p = 0.5; ") + counter;
  EXPECT_THAT(trace(model, {"p"}, 0, {"--const", "p=1/8"}), ElementsAre("0.125"));
}

TEST(PrismModel, OtherToolsKeywordsAreOrdinaryNames) {
  const std::string model =
      "dtmc const int ma = 1; formula player = ma + 1; module smg and : [0..5] init player; "
      "in : bool; ceil : [0..1]; [not] !in -> (and'=and+1) & (in'=true); endmodule";
  EXPECT_THAT(trace(model, {"and", "ceil"}, 5), ElementsAre("2,0", "3,0"));
}

TEST(PrismModel, ExpandsFormulasBeforeRenaming) {
  const std::string model =
      "dtmc const A = 1; const B = 2; formula below = x < A; "
      "module m x : [0..9]; [a] below -> (x'=x+1); endmodule "
      "module n = m [ x=y, A=B, a=b ] endmodule";
  EXPECT_EQ(outcome(model, "P=? [ F \"deadlock\" & x=1 & y=2 ]"), 1);
}

TEST(PrismModel, RenamesSimultaneouslyAndThroughCopies) {
  const std::string model =
      "dtmc module m x : [0..9] init 1; [t] x<5 -> (x'=x+y); endmodule "
      "module n = m [ x=y, y=x ] endmodule module o = n [ y=z, x=y ] endmodule";
  EXPECT_THAT(trace(model, {"x", "y", "z"}, 2), ElementsAre("1,1,1", "2,2,2", "4,4,4"));
}

TEST(PrismModel, RenamesFunctions) {
  const std::string model =
      "dtmc module m x : [0..9]; [t] true -> (x'=floor(2.5)); endmodule "
      "module n = m [ x=y, floor=ceil ] endmodule";
  EXPECT_THAT(trace(model, {"x", "y"}, 1), ElementsAre("0,0", "2,3"));
}

TEST(PrismModel, HasGlobalsUnboundedIntsAndOneInitialState) {
  const std::string model =
      "dtmc global g : int; module m b : bool; [] b -> (g'=g*1000); endmodule "
      "init b & g=-7 endinit system m endsystem";
  EXPECT_THAT(trace(model, {"g"}, 2), ElementsAre("-7", "-7000", "-7000000"));
}

TEST(PrismModel, ResolvesAnMdpOnlyWhenAskedAndSaysSo) {
  const std::string model =
      "mdp module m x : [0..2]; [] x=0 -> (x'=1); [] x=0 -> (x'=2); endmodule";
  EXPECT_THAT(sosie_on("check", model, {"-p", "P=? [ F x=1 ]"}).messages,
              AllOf(HasSubstr("an mdp is not supported"), HasSubstr("--uniform")));
  const estimation::GoalResult result = check_model(model, "P=? [ F x=1 ]", {"--uniform"});
  EXPECT_TRUE(agrees(result, 0.5));
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("resolved uniformly")));
  EXPECT_EQ(sosie_on("check", model, {"-p", "Pmax=? [ F x=1 ]", "--uniform"}).status, 2);
}

TEST(PrismModel, RefusesFaultsWithTheirLine) {
  expect_prism_refused("dtmc module n y : [0..2] init 3; endmodule", "out of its range [0..2]");
  expect_prism_refused("dtmc module n y : [2..1]; endmodule", "is empty");
  expect_prism_refused("dtmc module n [] true -> (x'=0); endmodule", "belongs to `m`");
  expect_prism_refused("dtmc module n y : [0..2]; [] true -> (y'=y/2); endmodule", "type int");
  expect_prism_refused("dtmc module n y : bool; [] true -> (y'=true) & (y'=false); endmodule",
                       "twice");
  expect_prism_refused("dtmc module n y : bool; [] y -> (y=false); endmodule", "with a prime");
  expect_prism_refused("dtmc module n = m [ go=stop ] endmodule", "must rename the variable `x`");
  expect_prism_refused("dtmc formula f = x; module n = m [ x=y, f=y ] endmodule",
                       "cannot be renamed");
  expect_prism_refused("dtmc formula f = g; formula g = f;", "in terms of itself");
  expect_prism_refused("dtmc const int big = 2147483647 + 1;", "integer overflow");
  expect_prism_refused("dtmc const N; const M; global g : [0..N];", "`N`, `M` have no value");
  expect_prism_refused("dtmc rewards [og] true : 1; endrewards", "no command has the action `og`");
  expect_prism_refused("dtmc label \"init\" = true;", "already exists");
  expect_prism_refused("dtmc label \"a\" = x==1;", "write `=`");
  expect_prism_refused(
      "dtmc global g : bool; module a [s] true -> (g'=true); endmodule "
      "module b [s] true -> (g'=false); endmodule",
      "two modules update the global");
}

TEST(PrismModel, RefusesByNameWhatIsNotSupported) {
  expect_prism_refused("pta", "`pta` is not supported");
  expect_prism_refused("dtmc module n c : clock; endmodule", "`clock`");
  expect_prism_refused("dtmc init x<2 endinit", "multiple initial states");
  expect_prism_refused("dtmc system m ||| m endsystem", "`system ... endsystem`");
  expect_prism_refused("dtmc module n [] true -> [0.1,0.9] : true; endmodule",
                       "interval of probabilities");
  expect_property_refused("S=? [ x=1 ]", "steady-state operator `S`");
  expect_property_refused("R=? [ S ]", "steady-state reward");
  expect_property_refused("filter(max, P=? [ F x=1 ])", "`filter`");
  expect_property_refused("P=? [ F x=1 {x=0} ]", "filter in braces");
  expect_property_refused("E [ F x=1 ]", "path quantifier `E`");
  expect_property_refused("P=? [ F P>0.5 [ X x=1 ] ]", "nested `P`");
  expect_property_refused("P=? [ X X x=1 ]", "in a ctmc, `X`");
  expect_property_refused("P=? [ F x=1 ] * 2", "arithmetic on its result");
  expect_property_refused("R=? [ G x=1 ]", "reward over this path formula");
  expect_property_refused("R{\"cost\"}=? [ C<=1 ]", "no rewards \"cost\"");
  expect_property_refused("P=? [ F end ]", "double quotes");
  expect_property_refused("P=? [ F<=T x=1 ]", "--set T=VALUE");
}

TEST(PrismProperties, AreReadFromAFileWithOrWithoutSemicolons) {
  const TempFile model("m.pm", std::string("dtmc rewards true : 2; endrewards ") + counter);
  const TempFile properties("m.props",
                            "const int T; label \"two\" = x=2;\n"
                            "\"soon\": P=? [ F<=T (\"two\") ] // a comment\n"
                            "P>0.5 [ X\n  x=1 ];\n"
                            "R{1}=? [ C<=T+1 ]\n");
  const auto results =
      check_file(model.path(), {"--properties", properties.path(), "--set", "T=1"});
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(results[0].name, "soon");
  EXPECT_EQ(results[0].estimate, 0);
  EXPECT_EQ(results[1].text, "P>0.5 [ X x=1 ]");
  EXPECT_EQ(results[1].verdict, estimation::Verdict::holds);
  EXPECT_EQ(results[2].estimate, 4);
  // The constant is not needed for this one.
  EXPECT_EQ(check_file(model.path(), {"--properties", properties.path(), "-p", "2"}).at(0).estimate,
            1);
}

TEST(PrismProperties, OneThatIsNotSupportedDoesNotStopTheOthers) {
  const TempFile properties(
      "m.csl",
      "S=? [ x=1 ]\nlabel \"ok\" = P>0.5 [ F x=1 ];\nP=? [ F \"ok\" ]\n\"end\": P=? [ F x=3 ]\n");
  const Reply reply =
      sosie_on("check", std::string("dtmc ") + counter, {"--properties", properties.path(), "-q"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("m.csl:1:1: error: the steady-state operator"));
  EXPECT_THAT(reply.messages, HasSubstr("m.csl:3:9: error: \"ok\" is itself a property"));
  EXPECT_THAT(reply.out, HasSubstr("end: 1.0"));
}

TEST(PrismProperties, NeedDistinctNames) {
  const TempFile properties("m.props", "\"a\": P=? [ F x=1 ]\n\"a\": P=? [ F x=2 ]");
  EXPECT_THAT(sosie_on("check", std::string("dtmc ") + counter, {"--properties", properties.path()})
                  .messages,
              HasSubstr("m.props:2:1: error: there is already a property"));
}

}  // namespace
}  // namespace sosie::test
