#include "support/error.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie {
namespace {

/// Generated files have lines of any length; only this much is shown on each side of the place.
constexpr std::size_t context_bytes = 80;

std::string excerpt(const Span& span, const Position& position) {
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

  std::string shown = first > position.line_begin ? "..." : "";
  std::string marks(shown.size(), ' ');
  for (std::size_t at = first; at < last; ++at) {
    const bool is_control = static_cast<unsigned char>(text[at]) < ' ';
    shown += is_control ? ' ' : text[at];
    if (!continues_character(text[at]) && at < span.end) {
      marks += at < begin ? ' ' : '^';
    }
  }
  if (!marks.ends_with('^')) {
    marks += '^';
  }
  return fmt::format("\n{:>5} | {}{}\n      | {}", position.line, shown,
                     last < line_end ? "..." : "", marks);
}

std::string line_after(std::string_view mark, std::string_view message) {
  const std::size_t found = message.find(mark);
  const std::string_view rest = found == message.npos ? "" : message.substr(found + mark.size());
  return std::string(rest.substr(0, rest.find('\n')));
}

}  // namespace

std::string cause_in(std::string_view message) {
  return line_after("error: ", message);
}

std::string render_error(const Span& span, const std::string& cause, const std::string& hint) {
  std::string message = "sosie: error: " + cause;
  if (span.source != nullptr) {
    const Position position = position_of(span);
    message = fmt::format("{}:{}:{}: error: {}{}", span.source->name, position.line,
                          position.column, cause, excerpt(span, position));
  }
  return hint.empty() ? message : message + "\nhint: " + hint;
}

std::string located(const Span& span, const std::string& warning) {
  return fmt::format("{}:{}: {}", span.source->name, position_of(span).line, warning);
}

InputError::InputError(const Span& span, const std::string& cause, const std::string& hint)
    : std::runtime_error(render_error(span, cause, hint)) {}

InputError::InputError(const std::string& cause, const std::string& hint)
    : InputError(Span{}, cause, hint) {}

InputError InputError::about_file(const std::string& path, const std::string& cause) {
  return InputError(std::runtime_error(path + ": error: " + cause));
}

InputError InputError::with_note(const std::string& note) const {
  return InputError(std::runtime_error(fmt::format("{}\nnote: {}", what(), note)));
}

std::string InputError::hint() const {
  return line_after("\nhint: ", what());
}

DepthGuard::DepthGuard(int& depth, int limit, const Span& span) : depth_(depth) {
  if (depth_ >= limit) {
    throw InputError(span, fmt::format("nesting is deeper than the limit of {} levels", limit));
  }
  ++depth_;
}

}  // namespace sosie
