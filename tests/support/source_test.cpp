#include "harness.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

std::string counter_model(const std::string& line_end) {
  return replace_all("// caf\xC3\xA9\nenvironment {\n\tvar x = 1;\n\tstep { x *= 2; } // twice\n}",
                     '\n', line_end);
}

std::string as_utf16(const std::string& ascii, bool is_little_endian) {
  std::string bytes = is_little_endian ? "\xFF\xFE" : "\xFE\xFF";
  for (const char letter : ascii) {
    bytes += is_little_endian ? std::string{letter, '\0'} : std::string{'\0', letter};
  }
  return bytes;
}

TEST(Source, IsReadAsPeopleSaveIt) {
  const std::string plain = "environment { var x = 1; step { x *= 2; } }";
  for (const std::string& saved :
       {counter_model("\n"), counter_model("\r\n"), counter_model("\r"), "\xEF\xBB\xBF" + plain,
        "// caf\xE9\n" + plain, as_utf16(plain, true), as_utf16(plain, false),
        "\xC2\xA0" + plain}) {
    EXPECT_THAT(trace(saved, {"x"}, 2), ElementsAre("1", "2", "4"));
  }
}

TEST(Source, MayHaveSpacesInItsPath) {
  const TempFile file("my model.SOS", counter_model("\n"));
  EXPECT_EQ(check_file(file.path(), {"-p", "E=? [ x at 3 ]"}).at(0).estimate, 8);
}

TEST(Error, ShowsTheLineAndCountsColumnsInCharacters) {
  const Source source{"m.sos", "one\r\n\xC3\xA9t\xC3\xA9 two three\n"};
  EXPECT_EQ(render(error_at({&source, 11, 14}, "wrong", "mend it")),
            "m.sos:2:5: error: wrong\n"
            "    2 | \xC3\xA9t\xC3\xA9 two three\n"
            "      |     ^^^\n"
            "hint: mend it");
}

TEST(Error, CutsALongLine) {
  const Source source{"m.sos", std::string(100'000, 'x')};
  EXPECT_LT(render(error_at({&source, 50'000, 50'001}, "wrong")).size(), 400);
}

TEST(Text, SuggestsOnlyNearNames) {
  EXPECT_EQ(suggest("resceud", {"waiting", "rescued"}), "did you mean `rescued`?");
  EXPECT_EQ(suggest("speed", {"waiting", "rescued"}), "");
}

TEST(Text, GroupsDigitsAndQuotesForAShell) {
  EXPECT_EQ(with_commas(-1'002'030), "-1,002,030");
  EXPECT_EQ(shell_word("a/b.sos"), "a/b.sos");
  EXPECT_EQ(shell_word("it's [0]"), "'it'\\''s [0]'");
}

}  // namespace
}  // namespace sosie::test
