// Sorts the lines of a file in any language into code and comments, and counts their brackets. It
// knows only each language's comment mark and the usual quotes. That is enough, since every
// deletion is checked by running the program.

#include "subjects/program/slicing/listing.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "support/text.hpp"

namespace sosie::slicing {
namespace {

/// In another language a comment counts as code, and is dropped once that has been tried.
std::string_view comment_mark_of(const std::string& path) {
  struct Family {
    std::string_view mark;
    std::string_view endings;
  };
  constexpr auto families = std::to_array<Family>({
      {"//",
       ".c .h .cc .cpp .cxx .hh .hpp .java .kt .scala .groovy .cs .go .rs .swift .js .mjs .ts "},
      {"#", ".py .sh .bash .rb .r .jl .pl .tcl .awk .ex .exs "},
      {"--", ".lua .hs .adb .ads "},
      {"%", ".m .erl "},
      {"!", ".f90 .f95 .f03 .f08 "},
      {";", ".lisp .scm .clj .rkt "},
  });
  const std::string ending = lower_case(std::filesystem::path(path).extension().string()) + " ";
  const auto* const family = std::ranges::find_if(families, [&](const Family& one) {
    return ending.starts_with('.') && one.endings.find(ending) != std::string_view::npos;
  });
  return family != families.end() ? family->mark : "";
}

/// Scans the lines of a file in order, and remembers an open comment or string between them.
class LineScanner {
 public:
  explicit LineScanner(std::string_view comment_mark) : comment_mark_(comment_mark) {}

  Listing::Line scan(std::string_view text) {
    Listing::Line line{std::string(text), std::min(text.find_first_not_of(" \t"), text.size())};
    line.is_code = line.is_continued = !closer_.empty() && began_in_code_;
    // The kernel reads that line, and it must stay in any language.
    if (std::exchange(is_first_, false) && text.starts_with("#!")) {
      return line;
    }
    for (rest_ = trim(text); !rest_.empty();) {
      if (closer_.empty()) {
        scan_token(line);
      } else {
        skip_to_closer();
      }
    }
    began_in_code_ = line.is_code;
    return line;
  }

 private:
  bool accept(std::string_view start) {
    const bool is_there = !start.empty() && rest_.starts_with(start);
    rest_.remove_prefix(is_there ? start.size() : 0);
    return is_there;
  }

  void skip_to_closer() {
    rest_.remove_prefix(std::min(rest_.find(closer_), rest_.size()));
    if (accept(closer_)) {
      closer_ = {};
    }
  }

  /// A quotation mark that is not closed on its line is taken for something else, as in Rust's
  /// `&'a`.
  void skip_quoted(char mark) {
    for (std::size_t at = 0; at < rest_.size(); at += rest_[at] == '\\' ? 2U : 1U) {
      if (rest_[at] == mark) {
        rest_.remove_prefix(at + 1);
        return;
      }
    }
  }

  void scan_token(Listing::Line& line) {
    if (accept(comment_mark_)) {
      rest_ = {};
      return;
    }
    if (comment_mark_ == "//" && accept("/*")) {
      closer_ = "*/";
      return;
    }
    line.is_code = true;
    for (const std::string_view long_quote : {R"(""")", "'''"}) {
      if (accept(long_quote)) {
        closer_ = long_quote;
        return;
      }
    }
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    line.code += letter;
    if (letter == '"' || letter == '\'') {
      const std::string_view from = rest_;
      skip_quoted(letter);
      line.code += from.substr(0, from.size() - rest_.size());
    } else if (letter == '(' || letter == '[' || letter == '{') {
      ++line.balance;
    } else if (letter == ')' || letter == ']' || letter == '}') {
      --line.balance;
    }
  }

  std::string_view comment_mark_;
  std::string_view rest_;
  /// The delimiter that ends the open comment or string of several lines.
  std::string_view closer_;
  bool began_in_code_ = false;
  bool is_first_ = true;
};

}  // namespace

Listing::Listing(std::string path, std::string_view bytes) : path_(std::move(path)) {
  LineScanner scanner(comment_mark_of(path_));
  while (!bytes.empty()) {
    const std::size_t size = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    lines_.push_back(scanner.scan(bytes.substr(0, size)));
    bytes.remove_prefix(size);
  }
}

std::vector<std::size_t> Listing::remaining() const {
  std::vector<std::size_t> positions;
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    if (lines_[at].is_code && !lines_[at].is_dropped) {
      positions.push_back(at);
    }
  }
  return positions;
}

/// A paragraph ends before a line without code, or where its block does.
bool Listing::is_paragraph_dropped(std::size_t first) const {
  for (std::size_t at = first;
       at < lines_.size() && lines_[at].is_code && lines_[at].indent >= lines_[first].indent;
       ++at) {
    if (!lines_[at].is_dropped) {
      return false;
    }
  }
  return true;
}

std::vector<bool> Listing::kept() const {
  std::vector<bool> kept(lines_.size());
  bool keeps_gap = true;
  for (std::size_t at = lines_.size(); at-- > 0;) {
    const Line& line = lines_[at];
    if (!line.is_code && at + 1 < lines_.size() && lines_[at + 1].is_code) {
      keeps_gap = !is_paragraph_dropped(at + 1);
    }
    kept[at] = !line.is_dropped && (line.is_code || keeps_gap);
  }
  // What opens a file, such as its licence, is about all of it.
  for (std::size_t at = 0; at < lines_.size() && !lines_[at].is_code; ++at) {
    kept[at] = true;
  }
  return kept;
}

std::string Listing::text() const {
  const std::vector<bool> is_kept = kept();
  std::string text;
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    text += is_kept[at] ? lines_[at].text : "";
  }
  return text;
}

void Listing::drop(std::size_t first, std::size_t end) {
  for (std::size_t at = first; at < end; ++at) {
    lines_[at].is_dropped = true;
  }
}

}  // namespace sosie::slicing
