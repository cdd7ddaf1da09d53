#pragma once

#include <stdexcept>
#include <string>

#include "support/source.hpp"

namespace sosie {

/// `file:line:column: error: cause`, then the line with the span underlined, then the hint.
std::string render_error(const Span& span, const std::string& cause, const std::string& hint = "");

/// The cause in such a message, without its place.
std::string cause_in(std::string_view message);

/// `file:line: warning`.
std::string located(const Span& span, const std::string& warning);

/// Wrong usage or wrong input. `what()` is the whole message, ready to print.
class InputError : public std::runtime_error {
 public:
  InputError(const Span& span, const std::string& cause, const std::string& hint = "");
  explicit InputError(const std::string& cause, const std::string& hint = "");
  static InputError about_file(const std::string& path, const std::string& cause);
  [[nodiscard]] InputError with_note(const std::string& note) const;
  [[nodiscard]] std::string cause() const { return cause_in(what()); }
  [[nodiscard]] std::string hint() const;

 private:
  explicit InputError(const std::runtime_error& rendered) : std::runtime_error(rendered) {}
};

/// A sound question of a kind that runs cannot answer. Among stored ones it is passed over.
class Unanswerable : public InputError {
 public:
  using InputError::InputError;
};

/// Counts one level of a recursion over user input, so that deep input gets a message instead of
/// overflowing the stack.
class DepthGuard {
 public:
  DepthGuard(int& depth, int limit, const Span& span);
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --depth_; }

 private:
  int& depth_;
};

}  // namespace sosie
