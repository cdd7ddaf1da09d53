// A diff keeps a longest common subsequence of the lines, which dtl finds by the O(NP) algorithm of
// Wu, Manber and Myers. Its time grows with the number of differences, so it gets neither the equal
// ends of the texts nor lines that only one text has, which no common subsequence can hold. Where
// over a thousand of the other lines have moved, dtl bounds its memory by going on piece by piece:
// the diff is then still right, but may not be the shortest.

#include "support/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <span>
#include <unordered_set>
#include <vector>

namespace sosie {
namespace {

using Lines = std::span<const std::string_view>;

struct Row {
  char mark = ' ';
  std::string_view text;
};

/// Each line keeps its line break.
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

/// The lines that also occur among the `others`, each with its position in `lines`.
struct SharedLines {
  std::vector<std::string_view> texts;
  std::vector<std::size_t> positions;

  SharedLines(Lines lines, Lines others) {
    const std::unordered_set<std::string_view> known(others.begin(), others.end());
    for (std::size_t position = 0; position < lines.size(); ++position) {
      if (known.contains(lines[position])) {
        texts.push_back(lines[position]);
        positions.push_back(position);
      }
    }
  }
};

using KeptLines = std::vector<std::pair<std::size_t, std::size_t>>;

KeptLines kept_lines(Lines before, Lines after) {
  const SharedLines old_shared(before, after);
  const SharedLines new_shared(after, before);
  dtl::Diff<std::string_view> diff(old_shared.texts, new_shared.texts);
  diff.compose();
  KeptLines kept;
  // The edits are counted, since dtl's own line numbers are wrong from its third piece on.
  auto old_position = old_shared.positions.begin();
  auto new_position = new_shared.positions.begin();
  for (const auto& [line, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) {
      ++old_position;
    } else if (edit.type == dtl::SES_ADD) {
      ++new_position;
    } else {
      kept.emplace_back(*old_position++, *new_position++);
    }
  }
  return kept;
}

/// Between two lines that are kept, the removed lines come before the added ones.
void align(Lines before, Lines after, std::vector<Row>& rows) {
  std::size_t old_at = 0;
  std::size_t new_at = 0;
  for (const auto& [old_kept, new_kept] : kept_lines(before, after)) {
    add_rows('-', before.first(old_kept).subspan(old_at), rows);
    add_rows('+', after.first(new_kept).subspan(new_at), rows);
    rows.push_back({' ', before[old_kept]});
    old_at = old_kept + 1;
    new_at = new_kept + 1;
  }
  add_rows('-', before.subspan(old_at), rows);
  add_rows('+', after.subspan(new_at), rows);
}

/// How many lines of the old and of the new text some rows hold.
struct LineCounts {
  std::size_t before = 0;
  std::size_t after = 0;

  void add(std::span<const Row> rows) {
    for (const Row& row : rows) {
      before += row.mark != '+' ? 1 : 0;
      after += row.mark != '-' ? 1 : 0;
    }
  }
};

/// An empty range is named by the line above it.
std::string range_of(std::size_t lines_above, std::size_t count) {
  return fmt::format("{},{}", lines_above + (count == 0 ? 0 : 1), count);
}

std::string hunk_of(std::span<const Row> rows, const LineCounts& above) {
  LineCounts own;
  own.add(rows);
  std::string text = fmt::format("@@ -{} +{} @@\n", range_of(above.before, own.before),
                                 range_of(above.after, own.after));
  for (const auto& [mark, line] : rows) {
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
  LineCounts above;
  std::size_t counted_rows = 0;
  for (const auto& [first, end] : hunks) {
    above.add(std::span(rows).first(first).subspan(counted_rows));
    counted_rows = first;
    text += hunk_of(std::span(rows).first(end).subspan(first), above);
  }
  return text;
}

std::vector<std::pair<std::size_t, std::size_t>> common_subsequence(Lines before, Lines after) {
  const auto [head, tail] = common_ends(before, after);
  KeptLines kept;
  for (std::size_t at = 0; at < head; ++at) {
    kept.emplace_back(at, at);
  }
  for (const auto& [old_kept, new_kept] :
       kept_lines(before.first(before.size() - tail).subspan(head),
                  after.first(after.size() - tail).subspan(head))) {
    kept.emplace_back(head + old_kept, head + new_kept);
  }
  for (std::size_t left = tail; left > 0; --left) {
    kept.emplace_back(before.size() - left, after.size() - left);
  }
  return kept;
}

std::pair<Span, Span> differing_lines(const Source& before, const Source& after) {
  const std::vector<std::string_view> old_lines = lines_of(before.text);
  const std::vector<std::string_view> new_lines = lines_of(after.text);
  const auto [head, tail] = common_ends(old_lines, new_lines);
  return {span_of(before, old_lines, head, tail), span_of(after, new_lines, head, tail)};
}

}  // namespace sosie
