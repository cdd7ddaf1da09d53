#include "subjects/program/slicing/windows.hpp"

#include <fmt/core.h>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// By their first and last lines, from 1.
std::string described(const std::vector<slicing::Window>& windows) {
  Words texts;
  for (const auto& [first, end] : windows) {
    texts.push_back(end == first + 1 ? std::to_string(end) : fmt::format("{}-{}", first + 1, end));
  }
  return join(texts, " ");
}

std::string statements_of(const std::string& name, const std::string& text) {
  return described(slicing::single_statements({name, text}));
}

TEST(Windows, FollowBracketsOutsideTextsAndComments) {
  EXPECT_EQ(statements_of("a.c", R"(f() {
if (a) {  // {
g("}", '{');
/* (
*/
}
})"),
            "1-7 2-6 3");
  EXPECT_EQ(statements_of("a.c", "if (a) {\n  b;\n} else {\n  c;\n}\nd;"), "6 1-5 3-4 4 2");
  EXPECT_EQ(statements_of("a.c", "f()\r\n{\r\n  b;\r\n}\r\n#include <c>\r\n"), "5 1-4 2-4 3");
}

TEST(Windows, FollowIndentationAndClosingWords) {
  EXPECT_EQ(statements_of("a.py", "if a:\n  b\nelse:\n  # (\n  c\nd = '''\n)\n'''\n"),
            "6-8 1-5 3-5 5 2");
  EXPECT_THAT(statements_of("a.lua", "if a then\n  b\nelse\n  c\nend\nd\n"),
              AllOf(testing::StartsWith("6 1-5 "), HasSubstr(" 3-4 ")));
}

TEST(Windows, RowsStayWithinTheirBlockAndLength) {
  EXPECT_EQ(described(slicing::rows_of_statements({"a.py", "a\nif b:\n  c\n  d\ne\n"}, 2)),
            "2-5 2 3-4 1-4");
}

TEST(Windows, CommentsGoWithAllOfTheirParagraph) {
  const std::string text = "#!/bin/sh\na\n\n# about b and c\nb\nc\n\n# about d\nd";
  slicing::Listing listing("run.sh", text);
  EXPECT_EQ(listing.text(), text);
  listing.drop(4, 5);
  EXPECT_EQ(listing.text(), "#!/bin/sh\na\n\n# about b and c\nc\n\n# about d\nd");
  listing.drop(5, 6);
  listing.drop(1, 2);
  EXPECT_EQ(listing.text(), "#!/bin/sh\n\n# about d\nd");
}

}  // namespace
}  // namespace sosie::test
