#include "support/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace sosie {
namespace {

using Lines = std::span<const std::string_view>;

/// Beyond this, all lines between the first and the last change count as changed.
constexpr std::size_t most_compared_pairs = 4'000'000;

struct Row {
  char mark = ' ';
  std::string_view text;
};

/// Each with its line break.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// How many lines both have in common at the start, and how many more at the end.
std::pair<std::size_t, std::size_t> common_ends(Lines before, Lines after) {
  const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
          .first -
      before.rbegin();
  return {head, tail};
}

void add_rows(char mark, Lines lines, std::vector<Row>& rows) {
  for (const std::string_view line : lines) {
    rows.push_back({mark, line});
  }
}

/// Keeps a longest common subsequence.
void align(Lines before, Lines after, std::vector<Row>& rows) {
  std::size_t old_at = 0;
  std::size_t new_at = 0;
  if (before.size() * after.size() <= most_compared_pairs) {
    std::vector common(before.size() + 1, std::vector<int>(after.size() + 1));
    for (std::size_t row = before.size(); row-- > 0;) {
      for (std::size_t column = after.size(); column-- > 0;) {
        common[row][column] = before[row] == after[column]
                                  ? common[row + 1][column + 1] + 1
                                  : std::max(common[row + 1][column], common[row][column + 1]);
      }
    }
    while (old_at < before.size() && new_at < after.size()) {
      if (before[old_at] == after[new_at]) {
        rows.push_back({' ', before[old_at++]});
        ++new_at;
      } else if (common[old_at + 1][new_at] >= common[old_at][new_at + 1]) {
        rows.push_back({'-', before[old_at++]});
      } else {
        rows.push_back({'+', after[new_at++]});
      }
    }
  }
  add_rows('-', before.subspan(old_at), rows);
  add_rows('+', after.subspan(new_at), rows);
}

/// The lines that these rows have in the text which lacks those with the mark.
std::string range_of(std::span<const Row> rows, std::size_t first, std::size_t end, char lacks) {
  const auto has = [&](const Row& row) { return row.mark != lacks; };
  const auto above = std::ranges::count_if(rows.first(first), has);
  const auto count = std::ranges::count_if(rows.subspan(first, end - first), has);
  return fmt::format("{},{}", above + (count == 0 ? 0 : 1), count);
}

std::string hunk_of(std::span<const Row> rows, std::size_t first, std::size_t end) {
  std::string text = fmt::format("@@ -{} +{} @@\n", range_of(rows, first, end, '+'),
                                 range_of(rows, first, end, '-'));
  for (const auto& [mark, line] : rows.subspan(first, end - first)) {
    text += mark;
    text += line;
    text += line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n";
  }
  return text;
}

Span span_of(const Source& source, Lines lines, std::size_t head, std::size_t tail) {
  const auto offset_of = [&](std::size_t line) {
    return static_cast<std::uint32_t>(line < lines.size() ? lines[line].data() - source.text.data()
                                                          : std::ssize(source.text));
  };
  return {&source, offset_of(head), offset_of(lines.size() - tail)};
}

}  // namespace

std::string unified_diff(const Source& before, const Source& after, std::size_t context) {
  const std::vector<std::string_view> old_lines = lines_of(before.text);
  const std::vector<std::string_view> new_lines = lines_of(after.text);
  const auto [head, tail] = common_ends(old_lines, new_lines);
  std::vector<Row> rows;
  add_rows(' ', Lines(old_lines).first(head), rows);
  align(Lines(old_lines).first(old_lines.size() - tail).subspan(head),
        Lines(new_lines).first(new_lines.size() - tail).subspan(head), rows);
  add_rows(' ', Lines(old_lines).last(tail), rows);

  std::vector<std::pair<std::size_t, std::size_t>> hunks;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (rows[at].mark != ' ') {
      const std::size_t first = at - std::min(at, context);
      if (hunks.empty() || hunks.back().second < first) {
        hunks.emplace_back(first, first);
      }
      hunks.back().second = std::min(rows.size(), at + 1 + context);
    }
  }
  std::string text = hunks.empty() ? "" : fmt::format("--- {}\n+++ {}\n", before.name, after.name);
  for (const auto& [first, end] : hunks) {
    text += hunk_of(rows, first, end);
  }
  return text;
}

std::pair<Span, Span> differing_lines(const Source& before, const Source& after) {
  const std::vector<std::string_view> old_lines = lines_of(before.text);
  const std::vector<std::string_view> new_lines = lines_of(after.text);
  const auto [head, tail] = common_ends(old_lines, new_lines);
  return {span_of(before, old_lines, head, tail), span_of(after, new_lines, head, tail)};
}

}  // namespace sosie
