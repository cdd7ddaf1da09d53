// Plain observation-based slicing slides a window over all lines, and most of its builds fail on a
// bracket. Here windows follow the brackets and the indentation, which nearly all languages have.
// That spares those builds, and lets one trial delete a whole function or class.

#include "subjects/program/slicing/windows.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <span>

#include "support/limits.hpp"

namespace sosie::slicing {
namespace {

using Line = Listing::Line;
/// The positions of some consecutive lines among the lines of code that are left.
using Positions = std::span<const std::size_t>;

bool is_in_word(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
}

std::string_view first_word_of(const Line& line) {
  const std::string_view text = std::string_view(line.text).substr(line.indent);
  return {text.begin(), std::ranges::find_if_not(text, is_in_word)};
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (const char* begin = std::ranges::find_if(text, is_in_word); begin != text.end();) {
    const char* const end = std::find_if_not(begin, text.end(), is_in_word);
    words.emplace_back(begin, end);
    begin = std::find_if(end, text.end(), is_in_word);
  }
  return words;
}

bool opens_branch(const Line& line) {
  static const std::set<std::string_view> words = {"else",  "elif",   "elseif", "elsif",
                                                   "catch", "except", "finally"};
  return words.contains(first_word_of(line));
}

bool closes_by_word(const Line& line) {
  static const std::set<std::string_view> words = {"end", "endif", "enddo", "fi", "done", "esac"};
  return words.contains(first_word_of(line));
}

class WindowFinder {
 public:
  WindowFinder(const Listing& listing, std::size_t longest_row)
      : lines_(listing.lines()), longest_row_(longest_row) {
    add_within(listing.remaining(), 0);
  }

  std::vector<Window> singles;
  std::vector<Window> rows;

 private:
  /// Whether a line belongs to the statement that `head` begins, though no bracket is open.
  static bool belongs(const Line& line, const Line& head, bool has_body) {
    if (line.is_continued || line.indent != head.indent) {
      return line.is_continued || line.indent > head.indent;
    }
    return line.text[line.indent] == '{' || opens_branch(line) ||
           (has_body && closes_by_word(line) && !opens_branch(head));
  }

  [[nodiscard]] Positions first_statement_in(Positions positions) const {
    const Line& head = lines_[positions.front()];
    int depth = head.balance;
    std::size_t size = 1;
    while (size < positions.size() &&
           (depth > 0 || belongs(lines_[positions[size]], head, size > 1))) {
      depth += lines_[positions[size++]].balance;
    }
    return positions.first(size);
  }

  [[nodiscard]] std::vector<Positions> statements_in(Positions positions) const {
    std::vector<Positions> statements;
    while (!positions.empty()) {
      statements.push_back(first_statement_in(positions));
      positions = positions.subspan(statements.back().size());
    }
    return statements;
  }

  void add(std::vector<Window>& windows, Positions positions) const {
    int balance = 0;
    for (const std::size_t position : positions) {
      balance += lines_[position].balance;
    }
    const std::size_t end = positions.back() + 1;
    const bool cuts_text =
        lines_[positions.front()].is_continued || (end < lines_.size() && lines_[end].is_continued);
    if (balance == 0 && !cuts_text) {
      windows.push_back({positions.front(), end});
    }
  }

  void add_within(Positions positions, int depth) {
    const std::vector<Positions> statements = statements_in(positions);
    for (std::size_t at = statements.size(); at-- > 0;) {
      const Positions statement = statements[at];
      add(singles, statement);
      for (std::size_t last = at + 1; last < statements.size() && last - at < longest_row_;
           ++last) {
        add(rows, {statement.begin(), statements[last].end()});
      }
      if (statement.size() > 1 && depth < limits::nesting &&
          !lines_[statement.front()].is_continued) {
        add(rows, statement.first(1));
        add_within(statement.subspan(1), depth + 1);
      }
    }
  }

  const std::vector<Line>& lines_;
  std::size_t longest_row_;
};

}  // namespace

std::vector<Window> single_statements(const Listing& listing) {
  return WindowFinder(listing, 1).singles;
}

std::vector<Window> rows_of_statements(const Listing& listing, std::size_t longest) {
  return WindowFinder(listing, longest).rows;
}

std::vector<std::vector<Passage>> statements_by_word(const std::vector<Listing>& listings,
                                                     std::size_t most) {
  std::map<std::string_view, std::set<Passage>> users;
  for (std::size_t file = 0; file < listings.size(); ++file) {
    const Listing& listing = listings[file];
    std::vector<Window> innermost(listing.lines().size());
    for (const Window& window : single_statements(listing)) {
      std::ranges::fill(std::span(innermost).first(window.end).subspan(window.first), window);
    }
    for (const std::size_t line : listing.remaining()) {
      for (const std::string_view word : words_in(listing.lines()[line].code)) {
        users[word].insert({file, innermost[line]});
      }
    }
  }
  std::set<std::vector<Passage>> groups;
  for (const auto& [word, passages] : users) {
    if (passages.size() > 1 && passages.size() <= most) {
      groups.emplace(passages.begin(), passages.end());
    }
  }
  return {groups.rbegin(), groups.rend()};
}

}  // namespace sosie::slicing
