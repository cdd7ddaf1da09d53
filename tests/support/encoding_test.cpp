#include "support/encoding.hpp"

#include "harness.hpp"

namespace sosie::test {
namespace {

using namespace std::string_literals;

// The bytes are those that the Unicode standard gives for U+00E9 and U+1F600.
TEST(Encoding, FollowsAByteOrderMarkAndDropsIt) {
  const std::string text = "\xC3\xA9\xF0\x9F\x98\x80";
  EXPECT_EQ(decoded(text), text);
  EXPECT_EQ(decoded("\xEF\xBB\xBF" + text), text);
  EXPECT_EQ(decoded("\xFF\xFE\xE9\0\x3D\xD8\0\xDE"s), text);
  EXPECT_EQ(decoded("\xFE\xFF\0\xE9\xD8\x3D\xDE\0"s), text);
  EXPECT_EQ(decoded("\xFF\xFE"), "");
  EXPECT_EQ(decoded(""), "");
}

TEST(Encoding, PassesOnAnEightBitComment) {
  EXPECT_EQ(decoded("\xEF\xBB\xBF// caf\xE9"), "// caf\xE9");
}

TEST(Encoding, RefusesDamagedUtf16) {
  const std::string odd_length = "\xFF\xFEx\0y"s;
  const std::string lone_surrogate = "\xFF\xFE\x3D\xD8x\0"s;
  for (const std::string& bytes : {odd_length, lone_surrogate}) {
    const TempFile file("model.sos", bytes);
    EXPECT_THAT(sosie({"check", file.path()}).messages,
                HasSubstr("the file starts like UTF-16 text, but is binary or damaged"));
  }
}

TEST(Encoding, KnowsInvalidUtf8) {
  EXPECT_TRUE(is_utf8(""));
  EXPECT_TRUE(is_utf8("\0\xEF\xBF\xBD"s));
  for (const char* bytes : {"caf\xC3", "\xC0\xAF", "\xED\xA0\x80", "\xE9 "}) {
    EXPECT_FALSE(is_utf8(bytes)) << bytes;
  }
}

TEST(Encoding, ReadsWindows1252WhereItIsNoUtf8) {
  const std::string euro_and_e_acute = "\xE2\x82\xAC \xC3\xA9";
  EXPECT_EQ(from_utf8_or_windows_1252("\x80 \xE9"), euro_and_e_acute);
  EXPECT_EQ(from_utf8_or_windows_1252(euro_and_e_acute), euro_and_e_acute);
  EXPECT_EQ(from_utf8_or_windows_1252("\x81 \xE9"), "\x81 \xE9");
}

}  // namespace
}  // namespace sosie::test
