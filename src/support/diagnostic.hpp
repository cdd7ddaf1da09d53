#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie {

/// The part of a file that a diagnostic is about. Unlike a `Span`, it stays valid after its source
/// is gone. Lines and columns count from 1, columns in characters; 0 stands for unknown.
struct SourceRange {
  std::string file;
  int line = 0;
  int column = 0;
  /// The position just after the last character.
  int end_line = 0;
  int end_column = 0;
  /// The first line, shortened if it is long, and the `^` marks that go under it. Only errors have
  /// them.
  std::string excerpt = {};
  std::string underline = {};

  bool operator==(const SourceRange&) const = default;
};

enum class Severity : std::uint8_t { warning, error };

/// An error, the failure of a run or a warning, as plain data.
struct Diagnostic {
  Diagnostic() = default;
  /// A text alone converts to a warning or a note without a place.
  Diagnostic(std::string text) : cause(std::move(text)) {}
  Diagnostic(const char* text) : cause(text) {}

  Severity severity = Severity::warning;
  std::optional<SourceRange> where;
  std::string cause;
  std::string hint;
  std::vector<Diagnostic> notes;

  /// The first line of the cause, for tables and for other messages that quote it.
  [[nodiscard]] std::string brief_cause() const { return cause.substr(0, cause.find('\n')); }
  [[nodiscard]] Diagnostic with_note(Diagnostic note) const;

  bool operator==(const Diagnostic&) const = default;
};

/// An error at a span. It has no place if the span has no source.
Diagnostic error_at(const Span& span, std::string cause, std::string hint = "");
/// An error about a whole file, or about a line of one that is not loaded as a source.
Diagnostic error_in(SourceRange where, std::string cause);

/// A warning at a span. It has no place if the span has no source.
Diagnostic located(const Span& span, std::string warning);
/// A warning about a whole file, or about a line of one that is not loaded as a source.
Diagnostic warning_in(SourceRange where, std::string warning);

/// The text that users read, without a final line break. An error is `file:line:column: error:
/// cause`, then its excerpt, hint and notes. A warning is `file:line: cause`, then its notes.
std::string render(const Diagnostic& diagnostic);
std::vector<std::string> render_each(const std::vector<Diagnostic>& diagnostics);

/// Adds a warning unless there is one with the same file, line and cause, which would read alike.
void add_once(std::vector<Diagnostic>& warnings, Diagnostic warning);
/// Keeps the first of the warnings that have the same file, line and cause.
void remove_repeats(std::vector<Diagnostic>& warnings);

}  // namespace sosie
