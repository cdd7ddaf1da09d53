// Skipping groups of guards changes no run.

#include "engine/lower/chain/guard_tree.hpp"

#include <fmt/core.h>

#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

/// Four commands for each value of `s`. Every guard begins with `prefix`.
std::string chain_of_many_commands(const std::string& type, const std::string& prefix) {
  constexpr int values = 150;
  std::string commands;
  for (int value = 0; value < values; ++value) {
    commands += fmt::format(
        "[] {0} s={1} -> 0.3 : (s'={2}) + 0.7 : (s'={3}) & (n'=mod(n+1, 9));"
        "[go] {0} !b & s>{1}-1 & s<={1}+1 & n>2 -> (b'=true);"
        "[] {0} s>={1} & s<{1}+1 & b -> (b'=false) & (s'={3});"
        "[] {0} n!=k & s={1} & mod(n, 2)=0 -> (n'=0);\n",
        prefix, value, value * 7 % values, (value + 1) % values);
  }
  return type + " module m s : [0..149]; n : [0..8]; k : [0..1] init 1; b : bool;" + commands +
         "endmodule rewards true : s; [go] true : n / 3; endrewards";
}

bool has_guard_tree(const std::string& text) {
  const SimulatedModel model(text);
  const Model& chain = model.entity_table().model();
  return engine::guard_tree_of(chain, engine::alternatives_of(chain)).has_value();
}

void compare_with_all_guards(const std::string& executor) {
  for (const std::string type : {"dtmc", "ctmc"}) {
    const std::string skipping = chain_of_many_commands(type, "");
    // This conjunct is true, but hides the rest of the guard from the tree.
    const std::string plain = chain_of_many_commands(type, "mod(k, 2)=1 &");
    ASSERT_TRUE(has_guard_tree(skipping));
    ASSERT_FALSE(has_guard_tree(plain));
    const auto mean = [](const std::string& text, const std::string& engine) {
      return check_model(text, "R=? [ C<=20 ]", {"--runs", "30", "--engine", engine}).estimate;
    };
    EXPECT_EQ(mean(skipping, executor), mean(plain, "interpret")) << type;
  }
}

TEST(GuardTree, GivesTheRunsOfAllGuards) {
  compare_with_all_guards("interpret");
}

TEST(SlowGuardTree, GivesTheRunsOfAllGuardsInNativeCode) {
  compare_with_all_guards("compile");
}

TEST(GuardTree, IsLeftOutWhereOneTestAdmitsNearlyAllGuards) {
  std::string commands = "[] mode=1 -> (mode'=0);";
  for (int command = 0; command < 300; ++command) {
    commands += fmt::format("[] mode=0 & mod(n, 300)={} -> (n'=mod(n+7, 900));", command);
  }
  EXPECT_FALSE(
      has_guard_tree("dtmc module m mode : [0..99]; n : [0..899];" + commands + "endmodule"));
}

TEST(GuardTree, KeepsAFaultBeforeTheComparison) {
  std::string text = chain_of_many_commands("dtmc", "");
  text.insert(text.find("endmodule"), "[] mod(3, n)=7 & s=149 -> true;");
  ASSERT_TRUE(has_guard_tree(text));
  EXPECT_EQ(sosie_on("check", text, {"-p", "R=? [ C<=1 ]", "--runs", "2"}).status, 3);
}

}  // namespace
}  // namespace sosie::test
