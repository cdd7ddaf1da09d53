// Reads and writes the record of a slice. It is a block of comment lines: an opening line with the
// format's version, one `KEY: VALUE` on each line, and a closing line.

#include "formats/common/slice_record.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::string_view opening = "sosie-slice format";
constexpr std::string_view closing = "end of sosie-slice";
constexpr std::size_t list_width = 84;

/// The line that starts at `begin`, with its line break.
Span line_from(const Source& source, std::size_t begin) {
  const std::string_view text = source.text;
  std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
  end = std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
  return {&source, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

/// The text after `//`, or after TOML's `#`. It is empty if the line is not a comment.
std::string_view comment_in(const Span& line) {
  const std::string_view text = trim(line.text());
  if (text.starts_with('#')) {
    return trim(text.substr(1));
  }
  return text.starts_with("//") ? trim(text.substr(2)) : "";
}

std::optional<Span> find_comment(const Source& source, std::string_view start) {
  const std::string& text = source.text;
  for (std::size_t at = text.find(start); at != text.npos; at = text.find(start, at + 1)) {
    const Span line = line_from(source, text.find_last_of("\r\n", at) + 1);
    if (comment_in(line).starts_with(start)) {
      return line;
    }
  }
  return std::nullopt;
}

[[noreturn]] void refuse(const Span& line, const std::string& cause) {
  throw InputError(line, "the record of this slice is damaged: " + cause,
                   "slice the whole model again, or delete the record to lift its checks");
}

void require_known_version(const Span& line) {
  const std::optional<std::int64_t> version =
      parse_integer(trim(comment_in(line).substr(opening.size())));
  if (version.value_or(0) < 1) {
    refuse(line, "its format has no number");
  }
  if (*version > format_version) {
    throw InputError(line,
                     fmt::format("this slice has format {}, and this Sosie reads up to {}",
                                 *version, format_version),
                     "use a newer Sosie, or slice the whole model again");
  }
}

double number_in(const Span& line, const std::string& value) {
  const std::optional<double> number = parse_real(value);
  if (number.value_or(-1) < 0) {
    refuse(line, fmt::format("`{}` is no number from 0", value));
  }
  return *number;
}

void add_all(std::set<std::string>& names, const std::string& value) {
  for (std::string& name : split(value, ',')) {
    names.insert(std::move(name));
  }
  names.erase("");
}

void read_entry(const Span& line, SliceRecord& record) {
  const std::string_view entry = comment_in(line);
  const std::size_t colon = entry.find(':');
  if (colon == entry.npos) {
    refuse(line, fmt::format("expected `// KEY: VALUE` or `// {}`", closing));
  }
  const std::string_view key = trim(entry.substr(0, colon));
  const std::string_view written = trim(entry.substr(colon + 1));
  const std::string value = is_markup(*line.source) ? as_plain(written) : std::string(written);
  if (key == "of") {
    record.original = value;
  } else if (key == "goal") {
    record.goals.push_back(value);
  } else if (key == "variable") {
    record.variables.push_back(value);
  } else if (key == "line") {
    record.lines.push_back(value);
  } else if (key == "with") {
    record.definitions.push_back(value);
  } else if (key == "trimmed") {
    add_all(record.trimmed, value);
  } else if (key == "given") {
    add_all(record.given, value);
  } else if (key == "fixed") {
    add_all(record.fixed, value);
  } else if (key == "lost") {
    add_all(record.lost, value);
  } else if (key == "doubt" && !record.sampling) {
    record.sampling = {number_in(line, value)};
  } else if (key == "until" && record.sampling) {
    record.sampling->until = number_in(line, value);
  } else if (key != "checksum") {  // only used to protect an edited slice from being overwritten
    refuse(line, fmt::format("`{}` has no place here", key));
  }
}

/// Joins the names with commas, in lines of about `list_width` characters.
std::vector<std::string> wrapped(const std::set<std::string>& names) {
  std::vector<std::string> lines;
  for (const std::string& name : names) {
    if (lines.empty() || lines.back().size() + name.size() > list_width) {
      lines.push_back(name);
    } else {
      lines.back() += ", " + name;
    }
  }
  return lines;
}

}  // namespace

std::string SliceRecord::purpose() const {
  std::vector<std::string> names;
  names.reserve(goals.size() + variables.size() + lines.size());
  for (const std::string& goal : goals) {
    const bool is_named = goal.starts_with('"');
    names.push_back("`" + (is_named ? goal.substr(1, goal.find('"', 1) - 1) : goal) + "`");
  }
  for (const std::string& variable : variables) {
    names.push_back("`" + variable + "`");
  }
  for (const std::string& line : lines) {
    names.push_back("line " + line);
  }
  return first_few(names);
}

std::optional<SliceRecord> read_slice_record(const Source& source) {
  const std::optional<Span> first = find_comment(source, opening);
  if (!first) {
    if (const std::optional<Span> last = find_comment(source, closing)) {
      refuse(*last, fmt::format("`// {} {}` is missing above", opening, format_version));
    }
    return std::nullopt;
  }
  require_known_version(*first);
  SliceRecord record;
  Span line = line_from(source, first->end);
  for (; comment_in(line) != closing; line = line_from(source, line.end)) {
    if (line.begin == source.text.size()) {
      refuse(*first, fmt::format("`// {}` is missing", closing));
    }
    if (!trim(line.text()).empty()) {
      read_entry(line, record);
    }
  }
  if (record.purpose().empty()) {
    refuse(*first, "it names no goal, variable or line");
  }
  record.span = first->through(line);
  return record;
}

std::string format_slice_record(const SliceRecord& record, std::string_view line_break,
                                std::string_view comment_mark) {
  std::string text = fmt::format("{} {} {}{}", comment_mark, opening, format_version, line_break);
  const auto add = [&](std::string_view key, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      text += fmt::format("{}   {}: {}{}", comment_mark, key, printable(value), line_break);
    }
  };
  add("of", {record.original});
  add("goal", record.goals);
  add("variable", record.variables);
  add("line", record.lines);
  add("with", record.definitions);
  add("given", wrapped(record.given));
  add("fixed", wrapped(record.fixed));
  add("lost", wrapped(record.lost));
  add("trimmed", wrapped(record.trimmed));
  if (record.sampling) {
    add("doubt", {fmt::format("{}", record.sampling->doubt)});
    if (record.sampling->until) {
      add("until", {fmt::format("{}", *record.sampling->until)});
    }
  }
  return text + fmt::format("{} {}{}", comment_mark, closing, line_break);
}

}  // namespace sosie
