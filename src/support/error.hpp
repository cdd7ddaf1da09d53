#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/diagnostic.hpp"
#include "support/source.hpp"

namespace sosie {

/// What is wrong with a setting `name=value`, so that one who knows where it is written can point
/// there.
struct WrongSetting {
  enum class Part : std::uint8_t { name, value };

  Part part = Part::value;
  std::string constant = {};  ///< empty if the setting is of an attribute
  std::string cause = {};     ///< empty unless the error's own cause quotes the command line
};

/// Wrong usage or wrong input. `what()` is its rendered diagnostic.
class InputError : public std::runtime_error {
 public:
  InputError(const Span& span, const std::string& cause, const std::string& hint = "");
  explicit InputError(const std::string& cause, const std::string& hint = "");
  static InputError about_file(const std::string& path, const std::string& cause);
  static InputError about_line(const std::string& path, int line, const std::string& cause);

  [[nodiscard]] InputError with_note(Diagnostic note) const;
  [[nodiscard]] InputError with_notes(const std::vector<Diagnostic>& notes) const;
  [[nodiscard]] InputError caused_by(WrongSetting setting) const;

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
  /// The first line of the cause. Stored results quote it.
  [[nodiscard]] std::string cause() const { return diagnostic_.brief_cause(); }
  [[nodiscard]] const std::string& hint() const { return diagnostic_.hint; }
  [[nodiscard]] const std::optional<WrongSetting>& wrong_setting() const { return setting_; }

 private:
  InputError(Diagnostic diagnostic, std::optional<WrongSetting> setting);

  Diagnostic diagnostic_;
  std::optional<WrongSetting> setting_;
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
