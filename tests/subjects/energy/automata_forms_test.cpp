// `check` runs the incremental form of the automata, and `convert` writes the plain one.

#include "subjects/energy/architectures.hpp"

namespace sosie::test {
namespace {

void expect_same_runs(const std::string& model, const std::string& side) {
  SCOPED_TRACE(side);
  const TempFile file("m.eaxml", model);
  static_cast<void>(file.beside("m.toml", side));
  const std::string converted = file.folder() + "/automata.xml";
  ASSERT_EQ(sosie({"convert", file.path(), "-o", converted}).status, 0);
  // The rows show each step, and so the order in which ties were broken.
  const Words options = {"--runs", "5", "--csv", "--engine", "interpret"};
  const Reply plain = sosie(Words{"simulate", converted} + options);
  EXPECT_THAT(plain.out, HasSubstr("run,time,energy"));
  EXPECT_EQ(sosie(Words{"simulate", file.path()} + options).out, plain.out);
}

TEST(AutomataForms, GiveTheSameRunsOfRandomArchitectures) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const auto [model, side] = random_architecture(seed, /*with_faults=*/false);
    expect_same_runs(model, side);
  }
}

TEST(AutomataForms, LeaveComponentsTheNamesThatTheIncrementalOneUses) {
  expect_same_runs(
      eaxml("Lone\nTop :: part settled Lone :: part measure Lone :: part earliest Lone"),
      "[time]\nunit = 'ms'\nbound = 20\n[types.Lone]\nperiod = 3\nexecution = 0.7\npower = 0.3");
}

}  // namespace
}  // namespace sosie::test
