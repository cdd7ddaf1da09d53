// The expressions of behaviours, which mix numbers and conditions as C does.

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "subjects/energy/architectures.hpp"
#include "subjects/energy/automata.hpp"
#include "subjects/energy/meaning.hpp"
#include "subjects/energy/replay.hpp"
#include "subjects/energy/versions.hpp"

namespace sosie::test {
namespace {

/// A component that runs once, with the input `x` at -7, and pays 1 if the condition holds.
class OneCondition {
 public:
  explicit OneCondition(const std::string& condition) {
    const std::string side = fmt::format(
        "[time]\nunit = 'ms'\nbound = 3\nhold = 3\n[inputs]\nx = -7\n"
        "[types.Lone]\nperiod = 2\nexecution = 1\npower = 0\nstate.s = 5\n"
        "branches = [{{ when = '{}', cost = 1, set = {{ y = 's', s = 'x < y' }} }}]",
        condition);
    std::vector<Diagnostic> warnings;
    architecture = energy::read_design(sources_.add("m.eaxml", eaxml("Lone :: in x :: out y")),
                                       &sources_.add("m.toml", side), warnings)
                       .architecture;
  }

  [[nodiscard]] energy::Response response() const {
    return energy::Replayer(architecture).run({{{0}, {3 * energy::one_unit}}, {{-7}}});
  }

  energy::Architecture architecture;

 private:
  Sources sources_;
};

/// -2^63, which no literal can state.
constexpr const char* least_int = "((-2147483647 - 1) * (2147483647 + 1) * 2)";

TEST(Behaviours, MixNumbersAndConditionsAsCDoes) {
  for (const std::string& condition :
       Words{"x", "(!!x) == true", "(x && s) == 1", "(0 || x) == 1", "(x < 0) + (s > 0) == 2",
             "-(x < 0) == -1", "(x ? s > 0 : 9) == 1", "+x == -7", "max(x < 0, false) == true",
             "x / 2 == -3", "x % 2 == -1", "s % -3 == 2", "x || 1 / 0", "!(y && 1 / y)",
             "y ? 1 / y : s", fmt::format("{} % -1 == 0", least_int)}) {
    EXPECT_THAT(OneCondition(condition).response().energy, testing::ElementsAre(1)) << condition;
  }
  for (const char* condition : {"y", "!x", "x && y", "x + 7", "false"}) {
    EXPECT_THAT(OneCondition(condition).response().energy, testing::ElementsAre(0)) << condition;
  }
}

TEST(Behaviours, FailAtTheOperationThatHasNoResult) {
  for (const auto& [operation, cause] : std::vector<std::pair<std::string, std::string>>{
           {"x / y", "divides by zero"},
           {"1 % 0", "divides by zero"},
           {fmt::format("{} / -1", least_int), "overflows 64 bits"},
           {fmt::format("-{}", least_int), "overflows 64 bits"},
           {fmt::format("abs({})", least_int), "overflows 64 bits"}}) {
    const OneCondition component("s && " + operation);
    const energy::Fault fault = component.response().fault.value_or(energy::Fault{});
    ASSERT_EQ(fault.cause, fmt::format("`Lone` {} at 3 ms, with x = -7, s = 5", cause));
    EXPECT_EQ(fault.span.text(), operation);
  }
}

TEST(Behaviours, AreExportedWithoutConversionsOrFolding) {
  const OneCondition component("2 ? !x + min(1 + 1, -s) + 0 : abs(y != 0)");
  EXPECT_THAT(automata_of(component.architecture),
              HasSubstr("if (2 ? (((!in_x) + ((1 + 1) &lt;? (0 - state_s))) + 0) : "
                        "abs(out_y != 0)) return 1;"));
}

TEST(Behaviours, MeanWhatIsWrittenButForSpelling) {
  const auto meaning = [](const std::string& condition) {
    return meaning_of(OneCondition(condition).architecture);
  };
  EXPECT_EQ(meaning("not (-x) and true"), meaning("!(0 - x) && 1"));
  EXPECT_NE(meaning("x"), meaning("x != 0"));
  EXPECT_NE(meaning("(x < 0) * 2"), meaning("((x < 0) + 0) * 2"));
  EXPECT_NE(meaning("x"), meaning("s"));
}

/// Stores hold the solver's answers under this key, so it must stay that of the first release.
TEST(Behaviours, KeepTheirKeyInStores) {
  const OneCondition component(
      "(x + 1 - s * 2 / 3 % 4 < 5) || (x <= 6) && (y > 7) != (x >= 8) ? !(x == 9) : "
      "max(abs(x), min(-s, true))");
  EXPECT_EQ(store_key_of(component.architecture), "dd1743b594758e6e71b06ab1cc8710ec");
}

}  // namespace
}  // namespace sosie::test
