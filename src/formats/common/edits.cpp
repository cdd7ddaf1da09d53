// Applies edits to the text of a model, and tidies what deletions leave behind.
//
// The first pass applies the edits and puts a cut mark, a byte that no source contains, where text
// was deleted. The second pass goes line by line and removes empty lines, orphaned comments and
// extra spaces. It acts only around cut marks, so the rest of the file keeps its layout.

#include "formats/common/edits.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>

#include "support/text.hpp"

namespace sosie {
namespace {

constexpr char cut_mark = '\0';
/// The mark that a deletion of several lines leaves, such as that of a function.
constexpr std::string_view long_cut_mark{"\0\0", 2};

/// A line of text, including its line break. A line break inside a block comment does not end a
/// line.
struct Line {
  std::string_view text;
  bool has_code = false;
  bool has_comment = false;
  bool has_cut_mark = false;
  bool is_removed = false;

  [[nodiscard]] bool is_blank() const { return !has_code && !has_comment && !has_cut_mark; }
  [[nodiscard]] bool is_comment() const { return has_comment && !has_code && !has_cut_mark; }
  [[nodiscard]] bool closes_block() const {
    const std::string_view code = trim(text);
    return code.starts_with('}') || code.starts_with("endmodule") || code.starts_with("endrewards");
  }
};

bool is_space(char letter) {
  return letter == ' ' || letter == '\t';
}

bool is_break(char letter) {
  return letter == '\n' || letter == '\r';
}

bool is_of_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

struct MarkedText {
  std::string text;
  /// Maps the offset in `text` of each copied stretch to its offset in the source.
  std::map<std::size_t, std::size_t> origins = {{0, 0}};
};

MarkedText with_cut_marks(const Source& source, std::vector<Edit> edits) {
  std::ranges::sort(edits, {}, [](const Edit& edit) {
    return std::tie(edit.span.begin, edit.span.end, edit.text);
  });
  MarkedText marked;
  std::string& text = marked.text;
  std::size_t copied = 0;
  for (const auto& [span, replacement] : edits) {
    if (span.begin < copied) {
      continue;
    }
    text.append(source.text, copied, span.begin - copied).append(replacement);
    if (replacement.empty()) {
      text.append(std::ranges::any_of(span.text(), is_break) ? long_cut_mark.size() : 1, cut_mark);
    }
    marked.origins[text.size()] = copied = span.end;
  }
  text.append(source.text, copied);
  return marked;
}

/// Consumes one comment, quoted string or character from the front of `rest`, and notes in `line`
/// which it was.
void scan(std::string_view& rest, Line& line, bool is_in_markup) {
  std::size_t length = 1;
  if (rest.starts_with("//") || rest.starts_with("/*")) {
    line.has_comment = true;
    length = rest[1] == '/' ? rest.find_first_of("\r\n") : rest.find("*/", 2) + 2;
    if (is_in_markup) {
      // In XML, the end of the enclosing element also ends a comment, and must not be removed with
      // it.
      const std::string_view comment = rest.substr(0, length);
      length = std::min({length, comment.find("</"), comment.find("]]>")});
    }
  } else if (rest[0] == cut_mark) {
    line.has_cut_mark = true;
  } else if (!is_space(rest[0])) {
    line.has_code = true;
    length = rest[0] == '"' && !is_in_markup ? rest.find('"', 1) + 1 : 1;
  }
  rest.remove_prefix(std::clamp<std::size_t>(length, 1, rest.size()));
}

std::vector<Line> lines_of(std::string_view rest, bool is_in_markup) {
  std::vector<Line> lines;
  while (!rest.empty()) {
    Line line{rest};
    while (!rest.empty() && !is_break(rest[0])) {
      scan(rest, line, is_in_markup);
    }
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
    line.text.remove_suffix(rest.size());
    line.is_removed = line.has_cut_mark && !line.has_code;
    lines.push_back(line);
  }
  return lines;
}

/// Whether all the code that a comment just above line `first` describes has been deleted.
bool leaves_orphan(const std::vector<Line>& lines, std::size_t first) {
  if (lines[first].text.find(long_cut_mark) != std::string_view::npos) {
    return true;
  }
  std::size_t next = first;
  while (next < lines.size() && lines[next].is_removed) {
    ++next;
  }
  return next == lines.size() || !lines[next].has_code || lines[next].closes_block();
}

void remove_orphaned_comments(std::vector<Line>& lines) {
  for (std::size_t at = 1; at < lines.size(); ++at) {
    if (!lines[at].is_removed || !lines[at - 1].is_comment() || !leaves_orphan(lines, at)) {
      continue;
    }
    std::size_t first = at - 1;
    while (first > 0 && lines[first - 1].is_comment()) {
      --first;
    }
    // A comment at the top of the file describes the whole file, so it stays.
    for (std::size_t comment = first; first > 0 && comment < at; ++comment) {
      lines[comment].is_removed = true;
    }
  }
}

/// Removes the blank lines that removals have left doubled, or at the edge of a block.
void remove_extra_blank_lines(std::vector<Line>& lines) {
  Line* last = nullptr;
  bool follows_removal = false;
  for (Line& line : lines) {
    if (follows_removal && line.is_blank()) {
      line.is_removed = last == nullptr || last->is_blank() || trim(last->text).ends_with('{');
    }
    if (follows_removal && last != nullptr && last->is_blank() && line.closes_block()) {
      last->is_removed = true;
    }
    follows_removal = line.is_removed;
    last = line.is_removed ? last : &line;
  }
  if (follows_removal && last != nullptr && last->is_blank()) {
    last->is_removed = true;
  }
}

/// Appends a line without its cut marks. The spaces after a mark are dropped if a space precedes
/// it, and the spaces before it are dropped if it ends the line.
void append_without_cut_marks(std::string& text, std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] != cut_mark) {
      text += line[at];
      continue;
    }
    const bool follows_space = !text.empty() && (is_space(text.back()) || is_break(text.back()));
    while (follows_space && at + 1 < line.size() && is_space(line[at + 1])) {
      ++at;
    }
    if (!text.empty() && is_of_word(text.back()) && at + 1 < line.size() &&
        is_of_word(line[at + 1])) {
      text += ' ';
    }
    const bool ends_line = at + 1 == line.size() || is_break(line[at + 1]);
    while (ends_line && !text.empty() && is_space(text.back())) {
      text.pop_back();
    }
  }
}

}  // namespace

std::string edited_text(const Source& source, std::vector<Edit> edits) {
  const MarkedText marked = with_cut_marks(source, std::move(edits));
  std::vector<Line> lines = lines_of(marked.text, is_markup(source));
  remove_orphaned_comments(lines);
  remove_extra_blank_lines(lines);
  std::string text;
  for (const Line& line : lines) {
    if (!line.is_removed) {
      append_without_cut_marks(text, line.text);
    }
  }
  return text;
}

std::vector<Span> orphaned_comments(const Source& source, std::vector<Edit> edits) {
  const MarkedText marked = with_cut_marks(source, std::move(edits));
  std::vector<Line> lines = lines_of(marked.text, is_markup(source));
  remove_orphaned_comments(lines);
  std::vector<Span> comments;
  for (const Line& line : lines) {
    if (line.is_removed && line.is_comment()) {
      const auto offset = static_cast<std::size_t>(line.text.data() - marked.text.data());
      const auto [start, origin] = *std::prev(marked.origins.upper_bound(offset));
      const auto begin = static_cast<std::uint32_t>(origin + offset - start);
      comments.push_back({&source, begin, begin + static_cast<std::uint32_t>(line.text.size())});
    }
  }
  return comments;
}

std::string_view line_break_of(const Source& source) {
  return source.text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
}

Edit appended(const Source& source, const std::vector<std::string>& lines) {
  const std::string line_break(line_break_of(source));
  const auto end = static_cast<std::uint32_t>(source.text.size());
  const std::string opening = is_break(source.text.back()) ? line_break : line_break + line_break;
  return {{&source, end, end}, opening + join(lines, line_break) + line_break};
}

}  // namespace sosie
