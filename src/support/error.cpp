#include "support/error.hpp"

#include <fmt/core.h>

#include <utility>

namespace sosie {

InputError::InputError(Diagnostic diagnostic, std::optional<WrongSetting> setting)
    : std::runtime_error(render(diagnostic)),
      diagnostic_(std::move(diagnostic)),
      setting_(std::move(setting)) {}

InputError::InputError(const Span& span, const std::string& cause, const std::string& hint)
    : InputError(error_at(span, cause, hint), std::nullopt) {}

InputError::InputError(const std::string& cause, const std::string& hint)
    : InputError(Span{}, cause, hint) {}

InputError InputError::about_file(const std::string& path, const std::string& cause) {
  return about_line(path, 0, cause);
}

InputError InputError::about_line(const std::string& path, int line, const std::string& cause) {
  return {error_in({path, line}, cause), std::nullopt};
}

InputError InputError::with_note(Diagnostic note) const {
  return {diagnostic_.with_note(std::move(note)), setting_};
}

InputError InputError::with_notes(const std::vector<Diagnostic>& notes) const {
  Diagnostic noted = diagnostic_;
  noted.notes.insert(noted.notes.end(), notes.begin(), notes.end());
  return {std::move(noted), setting_};
}

InputError InputError::caused_by(WrongSetting setting) const {
  return {diagnostic_, std::move(setting)};
}

DepthGuard::DepthGuard(int& depth, int limit, const Span& span) : depth_(depth) {
  if (depth_ >= limit) {
    throw InputError(span, fmt::format("nesting is deeper than the limit of {} levels", limit));
  }
  ++depth_;
}

}  // namespace sosie
