#include "support/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "support/text.hpp"

namespace sosie {
namespace {

/// Generated files have lines of any length; only this much is shown on each side of the place.
constexpr std::size_t context_bytes = 80;

SourceRange range_of(const Span& span, const Position& begin) {
  const Position end = position_of_end(span, begin);
  return {span.source->name, begin.line, begin.column, end.line, end.column};
}

void add_excerpt(const Span& span, const Position& position, SourceRange& range) {
  const std::string& text = span.source->text;
  const std::size_t begin = span.begin;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", begin), text.size());
  std::size_t first = std::max(position.line_begin, begin - std::min(begin, context_bytes));
  std::size_t last = std::min(line_end, begin + context_bytes);
  while (first < begin && continues_character(text[first])) {
    ++first;
  }
  while (last < line_end && continues_character(text[last])) {
    ++last;
  }

  range.excerpt = first > position.line_begin ? "..." : "";
  range.underline.assign(range.excerpt.size(), ' ');
  for (std::size_t at = first; at < last; ++at) {
    const bool is_control = static_cast<unsigned char>(text[at]) < ' ';
    range.excerpt += is_control ? ' ' : text[at];
    if (!continues_character(text[at]) && at < span.end) {
      range.underline += at < begin ? ' ' : '^';
    }
  }
  if (!range.underline.ends_with('^')) {
    range.underline += '^';
  }
  if (last < line_end) {
    range.excerpt += "...";
  }
}

std::string file_and_line(const SourceRange& where) {
  return where.line == 0 ? where.file : fmt::format("{}:{}", where.file, where.line);
}

std::string head_of_warning(const Diagnostic& warning) {
  return warning.where ? file_and_line(*warning.where) + ": " + warning.cause : warning.cause;
}

std::string head_of_error(const Diagnostic& error) {
  if (!error.where) {
    return "sosie: error: " + error.cause;
  }
  const SourceRange& where = *error.where;
  if (where.column == 0) {
    return file_and_line(where) + ": error: " + error.cause;
  }
  return fmt::format("{}:{}: error: {}\n{:>5} | {}\n      | {}", file_and_line(where), where.column,
                     error.cause, where.line, where.excerpt, where.underline);
}

std::tuple<int, std::string_view, std::string_view> line_file_and_cause(const Diagnostic& warning) {
  if (!warning.where) {
    return {0, "", warning.cause};
  }
  return {warning.where->line, warning.where->file, warning.cause};
}

}  // namespace

Diagnostic Diagnostic::with_note(Diagnostic note) const {
  Diagnostic noted = *this;
  noted.notes.push_back(std::move(note));
  return noted;
}

Diagnostic error_at(const Span& span, std::string cause, std::string hint) {
  Diagnostic error(std::move(cause));
  error.severity = Severity::error;
  error.hint = std::move(hint);
  if (span.source != nullptr) {
    const Position begin = position_of(span);
    add_excerpt(span, begin, error.where.emplace(range_of(span, begin)));
  }
  return error;
}

Diagnostic error_in(SourceRange where, std::string cause) {
  Diagnostic error = error_at({}, std::move(cause));
  error.where = std::move(where);
  return error;
}

Diagnostic located(const Span& span, std::string warning) {
  if (span.source == nullptr) {
    return {std::move(warning)};
  }
  return warning_in(range_of(span, position_of(span)), std::move(warning));
}

Diagnostic warning_in(SourceRange where, std::string warning) {
  Diagnostic made(std::move(warning));
  made.where = std::move(where);
  return made;
}

std::string render(const Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  std::string text = is_error ? head_of_error(diagnostic) : head_of_warning(diagnostic);
  if (!diagnostic.hint.empty()) {
    text += "\nhint: " + diagnostic.hint;
  }
  for (const Diagnostic& note : diagnostic.notes) {
    text += is_error ? "\nnote: " : "\n";
    text += render(note);
  }
  return text;
}

std::vector<std::string> render_each(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> texts(diagnostics.size());
  std::ranges::transform(diagnostics, texts.begin(), render);
  return texts;
}

void add_once(std::vector<Diagnostic>& warnings, Diagnostic warning) {
  if (std::ranges::find(warnings, line_file_and_cause(warning), line_file_and_cause) ==
      warnings.end()) {
    warnings.push_back(std::move(warning));
  }
}

void remove_repeats(std::vector<Diagnostic>& warnings) {
  std::set<std::tuple<int, std::string, std::string>> seen;
  std::erase_if(warnings, [&](const Diagnostic& warning) {
    return !seen.emplace(line_file_and_cause(warning)).second;
  });
}

}  // namespace sosie
