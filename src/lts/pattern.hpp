#pragma once

#include <memory>
#include <optional>
#include <string>

#include "support/source.hpp"

namespace sosie::lts {

/// A POSIX basic regular expression, which must match a whole label. A label that equals the
/// pattern's text matches too.
class Pattern {
 public:
  /// Throws `InputError`.
  explicit Pattern(std::string text, const Span& span = {});

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool matches(const std::string& label) const;
  /// Like `matches`, but equality with the pattern's text does not count.
  [[nodiscard]] bool matches_as_expression(const std::string& label) const;
  /// Returns the replacement with the matched groups in place of `\1` to `\9`, or nothing if the
  /// label does not match.
  [[nodiscard]] std::optional<std::string> replaced(const std::string& label,
                                                    const std::string& replacement) const;

 private:
  struct Compiled;

  std::string text_;
  std::shared_ptr<const Compiled> compiled_;  ///< null if it has no special character
};

}  // namespace sosie::lts
