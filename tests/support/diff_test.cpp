#include "support/diff.hpp"

#include <algorithm>
#include <numeric>

#include "harness.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using LineNumbers = std::vector<std::int64_t>;

std::string text_with_lines(const LineNumbers& numbers) {
  std::string text;
  for (const std::int64_t number : numbers) {
    text += "line " + std::to_string(number) + "\n";
  }
  return text;
}

std::string diff_between(const std::string& before, const std::string& after) {
  return unified_diff({"a", before}, {"b", after}, 1);
}

std::string after_patch(const std::string& before, const std::string& diff) {
  const TempFile file("a", before);
  return output_of("patch --silent --fuzz=0 -o - " + file.path() + " " + file.beside("diff", diff));
}

std::size_t changed_lines_in(const std::string& diff) {
  return static_cast<std::size_t>(std::ranges::count_if(
      split(diff, '\n'),
      [](const std::string& row) { return row.starts_with("-line") || row.starts_with("+line"); }));
}

/// By the textbook's table.
std::size_t longest_common_subsequence(const LineNumbers& one, const LineNumbers& other) {
  std::vector table(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t row = 0; row < one.size(); ++row) {
    for (std::size_t column = 0; column < other.size(); ++column) {
      table[row + 1][column + 1] = one[row] == other[column]
                                       ? table[row][column] + 1
                                       : std::max(table[row][column + 1], table[row + 1][column]);
    }
  }
  return table.back().back();
}

TEST(Diff, HasTheUnifiedFormat) {
  EXPECT_EQ(diff_between("a\n", "a\n"), "");
  EXPECT_EQ(diff_between("", "a\n"), "--- a\n+++ b\n@@ -0,0 +1,1 @@\n+a\n");
  EXPECT_EQ(diff_between("a\nb\nc\nd\ne\nf\n", "x\ny\nb\nc\nd\ne\nf"),
            "--- a\n+++ b\n"
            "@@ -1,2 +1,3 @@\n-a\n+x\n+y\n b\n"
            "@@ -5,2 +6,2 @@\n e\n-f\n+f\n\\ No newline at end of file\n");
}

TEST(Diff, IsAsShortAsCanBeAndApplies) {
  random::Stream stream = 1;
  const auto draw_lines = [&] {
    LineNumbers numbers(random::position(stream, 15));
    std::ranges::generate(numbers, [&] { return random::below(stream, 6); });
    return numbers;
  };
  for (int round = 0; round < 300; ++round) {
    const LineNumbers before = draw_lines();
    const LineNumbers after = draw_lines();
    const std::string diff = diff_between(text_with_lines(before), text_with_lines(after));
    ASSERT_EQ(changed_lines_in(diff),
              before.size() + after.size() - 2 * longest_common_subsequence(before, after))
        << diff;
    if (round < 10 && !diff.empty()) {
      EXPECT_EQ(after_patch(text_with_lines(before), diff), text_with_lines(after)) << diff;
    }
  }
}

TEST(Diff, KeepsALongStretchBetweenTwoChanges) {
  LineNumbers before(5000);
  std::iota(before.begin(), before.end(), 0);
  LineNumbers after = before;
  std::swap(after.front(), after.back());
  EXPECT_EQ(changed_lines_in(diff_between(text_with_lines(before), text_with_lines(after))), 4);
}

// So many lines have moved that dtl needs three pieces.
TEST(Diff, SlowAppliesAfterAShuffle) {
  LineNumbers before(3500);
  std::iota(before.begin(), before.end(), 0);
  LineNumbers after = before;
  random::Stream stream = 1;
  random::shuffle(after, stream);
  const std::string diff = diff_between(text_with_lines(before), text_with_lines(after));
  EXPECT_TRUE(after_patch(text_with_lines(before), diff) == text_with_lines(after));
}

}  // namespace
}  // namespace sosie::test
