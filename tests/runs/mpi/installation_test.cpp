// What `cmake --install` puts in place, with the helpers for MPI and SUMO.

#include <filesystem>

#include "built.hpp"
#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

class Installation : public testing::Test {
 protected:
  void SetUp() override {
    const std::string build = build_folder();
    // Each installation writes some files in the build.
    output_of("cd " + shell_word(build) + " && flock CMakeCache.txt cmake --install . --prefix " +
              prefix);
  }

  [[nodiscard]] std::string in_examples(const std::string& script) const {
    return output_of("cd " + prefix + "/share/doc/sosie/examples && PATH=" + prefix +
                     "/bin:$PATH bash -ec " + shell_word(script));
  }

  TempFile home{"home", ""};
  std::string prefix = shell_word(home.folder());
};

TEST_F(Installation, ItFindsItsHelpersAndHasNoHeaders) {
  EXPECT_THAT(in_examples("sosie simulate traffic/policy.xml --tests traffic/city.sumocfg"),
              HasSubstr("city"));
  const std::string report = in_examples(
      "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader "
      "--mca oob_tcp_if_include lo -n 2 sosie check rescue/rescue.sos --json");
  EXPECT_EQ(json::parse(report)["timing"]["ranks"], 2);
  EXPECT_EQ(output_of("find " + prefix + " -name '*.hpp' -o -name '*.a'"), "");
}

TEST_F(Installation, TheManPageHasEachOption) {
  const std::string page =
      in_examples("groff -man -Tascii -ww -P-cbou ../../../man/man1/sosie.1 2>&1");
  EXPECT_THAT(page, AllOf(HasSubstr("sosie lts merge"), HasSubstr("--shard K/N"),
                          Not(HasSubstr("warning:"))));
}

TEST_F(Installation, BashCompletesCommandsAndOptions) {
  const auto offers = [&](const std::string& line) {
    return in_examples(
        "source ../../../bash-completion/completions/sosie; COMP_WORDS=(" + line +
        R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sosie; echo -n "${COMPREPLY[*]}")");
  };
  EXPECT_EQ(offers("sosie l"), "localize lts");
  EXPECT_EQ(offers("sosie lts c"), "check compare");
  EXPECT_EQ(offers("sosie check m.sos --eps"), "--epsilon");
  EXPECT_EQ(offers("sosie lts reduce --b"), "--by");
  // Bash then offers files.
  EXPECT_EQ(offers("sosie check l"), "");
}

}  // namespace
}  // namespace sosie::test
