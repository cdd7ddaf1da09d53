#include "report/html/sequence_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html/chart.hpp"

namespace sosie::report::html {
namespace {

using subjects::RunComparison;
using Fate = MessageEvent::Fate;

constexpr double sequence_width = 620;
constexpr double tick_column = 56;
constexpr double head_height = 48;
constexpr double row_height = 27;
constexpr double letter_width = 6.4;
constexpr const char* cause_fill = "#fdeed8";

std::string fate_text(const RunComparison::Message& message) {
  constexpr std::array fates = {"lost", "undelivered", "read", "unread", "under way"};
  return message.read ? fmt::format("read at tick {}", *message.read)
                      : fates.at(static_cast<std::size_t>(message.fate));
}

class SequenceChart {
 public:
  explicit SequenceChart(const RunComparison& comparison)
      : lifelines_(comparison.lifelines),
        rows_(comparison.marks.size() + comparison.messages.size() + 1),
        svg_(sequence_width, y_of(rows_) + 16, "sequence chart") {
    for (std::size_t at = 0; at < lifelines_.size(); ++at) {
      // Where names stand close, every other one is raised.
      const bool is_raised = lifelines_.size() > 5 && at % 2 == 1;
      svg_.text({x_of(at), is_raised ? 10.0 : 24.0}, Anchor::middle, lifelines_[at], 20);
      svg_.line({{x_of(at), is_raised ? 18.0 : 32.0}, {x_of(at), y_of(rows_ - 1) - 12}},
                {"#c5ced8"});
    }
    svg_.text({0, 24}, Anchor::start, "tick");
  }

  void add(const RunComparison::Mark& mark) {
    const double y = begin_row(mark.tick, true);
    const Stroke stroke = stroke_of(RunComparison::Side::failing);
    svg_.circle({x_of(mark.lifeline), y + 2}, 4, stroke.colour, stroke, mark.text);
    label(x_of(mark.lifeline), y, mark.text);
  }

  void add(const RunComparison::Message& message) {
    const double y = begin_row(message.tick, message.is_cause);
    const bool arrives = message.fate != Fate::lost && message.fate != Fate::undelivered;
    const double from = x_of(message.from);
    const double to = std::lerp(from, x_of(message.to), arrives ? 1 : 0.7);
    Stroke stroke = stroke_of(message.side);
    stroke.is_dashed = message.fate == Fate::unread;
    const std::string tip =
        fmt::format("{} from {} to {}: {}", message.text, lifelines_[message.from],
                    lifelines_[message.to], fate_text(message));
    svg_.line({{from, y}, {to, y}}, stroke, tip);
    if (arrives) {
      const double back = to > from ? to - 9 : to + 9;
      svg_.polygon({{to, y}, {back, y - 4}, {back, y + 4}}, stroke.colour, 1, tip);
    } else {
      svg_.line({{to - 4, y - 4}, {to + 4, y + 4}}, stroke, tip);
      svg_.line({{to - 4, y + 4}, {to + 4, y - 4}}, stroke, tip);
    }
    label((from + x_of(message.to)) / 2, y,
          message.read ? message.text : message.text + ", " + fate_text(message));
  }

  std::string finish(std::int64_t violation_tick, const std::string& violation) {
    const double y = begin_row(violation_tick, false);
    svg_.line({{tick_column, y + 2}, {sequence_width, y + 2}},
              stroke_of(RunComparison::Side::failing), violation);
    label((tick_column + sequence_width) / 2, y, violation);
    const double legend = y_of(rows_) + 2;
    double left = tick_column;
    for (const auto& [side, name] : {std::pair(RunComparison::Side::mended, "mended run"),
                                     std::pair(RunComparison::Side::failing, "failing run")}) {
      svg_.line({{left, legend}, {left + 16, legend}}, {stroke_of(side).colour, 3});
      svg_.text({left + 22, legend}, Anchor::start, name);
      left += 140;
    }
    return svg_.finish();
  }

 private:
  [[nodiscard]] double x_of(std::size_t lifeline) const {
    const double share =
        (static_cast<double>(lifeline) + 0.5) / static_cast<double>(lifelines_.size());
    return std::lerp(tick_column, sequence_width, share);
  }

  static double y_of(std::size_t row) {
    return head_height + row_height * (static_cast<double>(row) + 0.5);
  }

  double begin_row(std::int64_t tick, bool is_cause) {
    const double y = y_of(next_row_++);
    if (is_cause) {
      const double top = y - row_height + 8;
      svg_.polygon({{0, top}, {sequence_width, top}, {sequence_width, y + 8}, {0, y + 8}},
                   cause_fill, 0.7);
    }
    if (tick != last_tick_) {
      svg_.text({0, y - 4}, Anchor::start, std::to_string(tick));
    }
    last_tick_ = tick;
    return y;
  }

  /// Centres the words above a point, as far as they stay within the chart.
  void label(double x, double y, const std::string& words) {
    constexpr std::size_t most_letters = 84;
    const double half =
        letter_width * static_cast<double>(std::min(words.size(), most_letters)) / 2;
    svg_.text({std::clamp(x, tick_column + half, sequence_width - half), y - 10}, Anchor::middle,
              words, most_letters);
  }

  const std::vector<std::string>& lifelines_;
  std::size_t rows_;
  Svg svg_;
  std::size_t next_row_ = 0;
  std::int64_t last_tick_ = -1;
};

}  // namespace

Stroke stroke_of(RunComparison::Side side) {
  return {series_colour(side == RunComparison::Side::mended ? 0 : 1), 1.6};
}

std::string sequence_chart_of(const RunComparison& comparison, std::int64_t violation_tick,
                              const std::string& violation) {
  SequenceChart chart(comparison);
  auto mark = comparison.marks.begin();
  for (const RunComparison::Message& message : comparison.messages) {
    for (; mark != comparison.marks.end() && mark->tick <= message.tick; ++mark) {
      chart.add(*mark);
    }
    chart.add(message);
  }
  for (; mark != comparison.marks.end(); ++mark) {
    chart.add(*mark);
  }
  return chart.finish(violation_tick, violation);
}

}  // namespace sosie::report::html
