#include "report/progress.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace sosie::report {
namespace {

constexpr std::string_view erase_line = "\r\x1B[K";
constexpr std::size_t bar_width = 20;
/// A job shorter than this would only make the bar flicker.
constexpr double quiet_seconds = 0.3;

}  // namespace

ProgressBar::~ProgressBar() {
  if (is_shown_) {
    terminal_ << erase_line << std::flush;
  }
}

void ProgressBar::show(const subjects::Progress& progress) {
  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  if (seconds < quiet_seconds) {
    return;
  }
  std::string line =
      progress.points > 1 ? fmt::format("{}/{} ", progress.point + 1, progress.points) : "";
  if (progress.total) {
    const double share = static_cast<double>(progress.runs) / static_cast<double>(*progress.total);
    const std::string filled(static_cast<std::size_t>(share * bar_width), '#');
    line += fmt::format("[{:<{}}] {:3.0f}% ", filled, bar_width, 100 * share);
  }
  is_shown_ = true;
  terminal_ << fmt::format("{}{}{}, {:.0f} s", erase_line, line,
                           counted(progress.runs, progress.noun), seconds)
            << std::flush;
}

}  // namespace sosie::report
