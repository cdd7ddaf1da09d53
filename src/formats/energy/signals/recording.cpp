// Turns a recording into the energy at each sample of a test. A power is integrated by the
// trapezoidal rule, or as a step function if it is held. An energy is interpolated linearly between
// rows.
//
// A gap in the rows, or a missing piece at either end, is refused where the energy that would have
// to be assumed there could decide the test's verdict.

#include "formats/energy/signals/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <utility>
#include <vector>

#include "formats/energy/signals/measured.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using table::Row;

/// A recording counts as dense if it has at least this many steps in a test.
constexpr int dense_steps = 10;

/// The median of the steps between these times, which a few gaps do not widen.
double median_step(const std::vector<double>& times) {
  std::vector<double> steps;
  for (std::size_t at = 1; at < times.size(); ++at) {
    if (times[at] > times[at - 1]) {
      steps.push_back(times[at] - times[at - 1]);
    }
  }
  if (steps.empty()) {
    return 0;
  }
  const auto middle = steps.begin() + ((std::ssize(steps) - 1) / 2);
  std::ranges::nth_element(steps, middle);
  return *middle;
}

std::optional<std::size_t> test_column_of(const SignalTable& table) {
  const std::vector<Heading>& headings = table.headings();
  const auto found = std::ranges::find_if(
      headings, [](const Heading& heading) { return lower_case(heading.text) == "test"; });
  return found == headings.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - headings.begin());
}

class Recording {
 public:
  Recording(const SignalTable& table, const LineIndex& lines, const SignalTest& test,
            const RecordingOptions& options, std::vector<Diagnostic>& warnings)
      : table_(table),
        lines_(lines),
        test_(test),
        options_(options),
        warnings_(warnings),
        measured_(table_, options),
        is_power_(measured_.is_power()),
        elapsed_(options.start_of_day) {
    choose_scales();
  }

  void take(const Row& row) {
    const table::Cell time = row.at(table_.time_column());
    const double written_time =
        table_.has_times_of_day() ? elapsed_.seconds_at(time) : table_.amount_in(row, time.column);
    // Rounded as the test's times are, so that a row at a sample is exactly there.
    row_times_.push_back(std::round((written_time - options_.start) * time_scale_ * one_unit) /
                         one_unit);
    const std::optional<double> measured = measured_.in(row);
    const bool follows_missing = std::exchange(is_missing_, !measured);
    if (!measured) {
      first_left_out_ = rows_left_out() == 1 ? row.span : first_left_out_;
      return;
    }
    const double value = *measured * value_scale_;
    Point point{row_times_.back(), is_power_ ? 0 : value, value, follows_missing};
    if (points_.empty()) {
      first_row_ = time.span;
    } else if (const Point& last = points_.back(); point.time < last.time) {
      throw InputError(time.span, "this time is before that of the row above");
    } else if (is_power_) {
      point.energy = last.energy + power_between(last, point, 1) * (point.time - last.time);
    }
    points_.push_back(point);
    last_row_ = time.span;
  }

  Recorded readings() {
    if (points_.size() < 2 || points_.front().time == points_.back().time) {
      throw InputError(heading().span,
                       fmt::format("`{}` needs values at two times or more here", test_.name));
    }
    if (rows_left_out() > 0) {
      warn(first_left_out_, left_out_text());
    }
    require_no_gap();
    warn_of_gap();
    extrapolate_to_start();
    extrapolate_to_end();
    const double at_start = reading_at(0).energy;
    if (!is_power_ && at_start != 0) {
      warn(first_row_,
           fmt::format("the energy at time 0 is {:.6g}, and is counted from there", at_start));
    }
    std::vector<Reading> made;
    for (const Time sample : test_.stimulus.moments.samples) {
      const auto [energy, before, after] = reading_at(units_in(sample));
      made.push_back({energy - at_start, before - at_start, after - at_start});
    }
    refuse_falling_energy(made.back().energy);
    return {std::move(made), describe()};
  }

 private:
  struct Point {
    double time = 0;
    double energy = 0;
    double power = 0;
    bool follows_missing = false;  ///< whether the row before it has no value
  };

  [[nodiscard]] const Heading& heading() const { return measured_.heading(); }

  /// Each of many tests may get a warning, so its line is not counted from the top of the file.
  void warn(const Span& span, const std::string& text) {
    const int line = lines_.line_at(span.begin);
    const std::uint32_t line_begin = lines_.line(line).begin;
    const Position begin =
        position_of_end({span.source, line_begin, span.begin}, {line, 1, line_begin});
    const Position end = position_of_end(span, begin);
    warnings_.push_back(
        warning_in({span.source->name, begin.line, begin.column, end.line, end.column}, text));
  }

  [[nodiscard]] std::string describe() const {
    const std::string& energy = test_.energy_unit;
    const std::string power = energy.empty() ? "" : energy + "/" + test_.time_unit;
    const bool starts_at_first_row =
        table_.has_times_of_day() && !options_.start_of_day && options_.start == 0;
    return fmt::format(
        "{} over {} is read as the {}{}", measured_.describe(is_power_ ? power : energy),
        with_assumed_unit(table_.headings()[table_.time_column()], test_.time_unit),
        is_power_ ? "power" : "energy",
        starts_at_first_row
            ? "; --start gives the time of day at which the test begins, if not at the first row"
            : "");
  }

  [[nodiscard]] double end() const { return units_in(test_.stimulus.moments.samples.back()); }

  [[nodiscard]] std::int64_t rows_left_out() const {
    return std::ssize(row_times_) - std::ssize(points_);
  }

  [[nodiscard]] std::string left_out_text() const {
    return fmt::format("left out for lack of a value: {} of {}", with_commas(rows_left_out()),
                       counted(std::ssize(row_times_), "row"));
  }

  /// The first sample after a time that is before the end.
  [[nodiscard]] std::size_t sample_after(double time) const {
    const std::vector<Time>& samples = test_.stimulus.moments.samples;
    return static_cast<std::size_t>(std::ranges::upper_bound(samples, time, {}, units_in) -
                                    samples.begin());
  }

  /// Whether this much energy, from this time on, can decide the verdict.
  [[nodiscard]] bool matters(double energy, double from) const {
    return std::fabs(energy) > test_.limits[sample_after(from)];
  }

  /// One lost reading is no gap, and nor are the uneven steps of a busy logger.
  [[nodiscard]] bool is_gap(const Point& before, const Point& after, double step) const {
    const double width = after.time - before.time;
    if (after.follows_missing) {
      return width > 2.5 * step;
    }
    return !options_.holds_power && (width > 10 * step || (width > 3 * step && width > end() / 4));
  }

  /// The energy that interpolation would supply between two rows. A meter of energy goes on
  /// counting during a gap, so for it this matters only if the start or a sample falls in the gap.
  [[nodiscard]] double interpolated_energy(const Point& before, const Point& after) const {
    if (is_power_) {
      return reading_at(std::min(after.time, end())).energy -
             reading_at(std::max(before.time, 0.0)).energy;
    }
    const double sample = units_in(test_.stimulus.moments.samples[sample_after(before.time)]);
    return before.time < 0 || sample < after.time ? after.energy - before.energy : 0;
  }

  void require_no_gap() const {
    // With enough values, their own times give the step, even among a faster channel's rows.
    std::vector<double> times;
    std::ranges::transform(points_, std::back_inserter(times), &Point::time);
    const double step = median_step(std::ssize(points_) > dense_steps ? times : row_times_);
    for (std::size_t at = 1; at < points_.size(); ++at) {
      const Point& before = points_[at - 1];
      const Point& after = points_[at];
      if (after.time <= 0 || before.time >= end() || !is_gap(before, after, step) ||
          !matters(interpolated_energy(before, after), std::max(before.time, 0.0))) {
        continue;
      }
      const char* const hint =
          is_power_ ? "record it again; if a row is written only when the power changes, give "
                      "--hold-power"
                    : "record it again, with a row near each sample of the test";
      throw InputError(heading().span,
                       fmt::format("nothing is recorded from {:g} to {}, and more energy than the "
                                   "threshold of `{}` would have to be made up there",
                                   before.time, time_text(after.time), test_.name),
                       after.follows_missing ? left_out_text() : hint);
    }
  }

  /// Refuses an energy that falls. It is probably what is left in a battery, whatever its heading
  /// says.
  void refuse_falling_energy(double drawn) const {
    if (!is_power_ && !options_.column && drawn < 0 && test_.expected.back() > 0) {
      throw InputError(
          heading().span,
          fmt::format("`{}` falls, so it may be the energy that is left", heading().text),
          "if it is the energy drawn so far, give --column " + shell_word(heading().text));
    }
  }

  /// Warns of the first step that is far wider than the others, or that spans several samples.
  void warn_of_gap() {
    const std::vector<Time>& samples = test_.stimulus.moments.samples;
    for (std::size_t at = 1; at < points_.size() && !options_.holds_power; ++at) {
      const double from = points_[at - 1].time;
      const double to = points_[at].time;
      const auto within = std::ranges::lower_bound(samples, to, {}, units_in) -
                          std::ranges::upper_bound(samples, from, {}, units_in);
      if (within > 1 || (to - from > 10 * usual_step() && to > 0 && from < end())) {
        warn(heading().span,
             fmt::format("nothing is recorded from {:g} to {}, so that is interpolated", from,
                         time_text(to)));
        return;
      }
    }
  }

  [[nodiscard]] std::string time_text(double time) const {
    return fmt::format("{:g}{}{}", time, test_.time_unit.empty() ? "" : " ", test_.time_unit);
  }

  /// Numbers without a unit are in the test's.
  void choose_scales() {
    const Heading& time = table_.headings()[table_.time_column()];
    if (options_.start_of_day && !table_.has_times_of_day()) {
      throw InputError(time.span, "--start gives a time of day, and these times are numbers");
    }
    const std::optional<double> test_seconds = seconds_in(test_.time_unit);
    const std::optional<double> seconds = time.scale() ? time.scale() : test_seconds;
    time_scale_ = seconds && test_seconds ? *seconds / *test_seconds : 1;
    if (time.scale() && !test_seconds) {
      warn(time.span,
           fmt::format("the test has no unit of time, so {} is taken to be that too", time.unit));
    }
    const std::optional<double> size = measured_.scale();
    const std::optional<double> test_joules = joules_in(test_.energy_unit);
    if (size && test_joules && (!is_power_ || seconds)) {
      value_scale_ = *size / *test_joules * (is_power_ ? seconds.value_or(1) / time_scale_ : 1);
    } else if (size) {
      warn(
          heading().span,
          fmt::format("the test has no unit of energy, so that of `{}` is taken to be its model's; "
                      "`power_unit` in the side file gives it one",
                      heading().text));
    }
  }

  [[nodiscard]] double power_between(const Point& before, const Point& after, double share) const {
    return options_.holds_power ? before.power : std::lerp(before.power, after.power, share / 2);
  }

  [[nodiscard]] double usual_step() const {
    return (points_.back().time - points_.front().time) / static_cast<double>(points_.size() - 1);
  }

  /// A gap of one step at either end is usual, where the bench has a clock of its own.
  [[nodiscard]] double widest_gap() const { return 1.001 * usual_step(); }

  /// In a sparse recording, one missing step can be a large part of the test.
  [[nodiscard]] bool is_too_much_to_extrapolate(double from, double to, double power) const {
    return to - from > 1.001 * end() / dense_steps && matters(power * (to - from), from);
  }

  /// Estimates the meter's reading at time 0. That is 0, unless the first reading is far more than
  /// the greatest power could have drawn by then.
  [[nodiscard]] double meter_at_start() const {
    const Point& first = points_.front();
    std::optional<double> first_power;
    double greatest_power = 0;
    for (std::size_t at = 1; at < points_.size(); ++at) {
      if (const double step = points_[at].time - points_[at - 1].time; step > 0) {
        const double power = (points_[at].energy - points_[at - 1].energy) / step;
        first_power = first_power.value_or(power);
        greatest_power = std::max(greatest_power, power);
      }
    }
    return first.energy > 10 * greatest_power * first.time && greatest_power > 0
               ? first.energy - first_power.value_or(0) * first.time
               : 0;
  }

  void extrapolate_to_start() {
    const Point first = points_.front();
    if (first.time <= 0) {
      return;
    }
    const double first_sample =
        units_in(*std::ranges::upper_bound(test_.stimulus.moments.samples, 0));
    if ((first.time > widest_gap() && (is_power_ || first.time > first_sample)) ||
        (is_power_ && is_too_much_to_extrapolate(0, first.time, first.power))) {
      throw InputError(
          first_row_,
          fmt::format("the recording begins at {}, and the test at 0", time_text(first.time)),
          "--start gives the time in the recording at which the test begins");
    }
    points_.insert(points_.begin(),
                   {0, is_power_ ? -first.power * first.time : meter_at_start(), first.power});
  }

  void extrapolate_to_end() {
    const Point last = points_.back();
    if (last.time >= end()) {
      return;
    }
    const std::string shortfall = fmt::format("the recording ends at {}, and `{}` at {:g}",
                                              time_text(last.time), test_.name, end());
    if (end() - last.time > widest_gap()) {
      throw InputError(last_row_, shortfall,
                       table_.headings()[table_.time_column()].unit.empty()
                           ? "without a unit in their heading, times are in the test's"
                           : "");
    }
    const Point before = *std::prev(std::ranges::lower_bound(points_, last.time, {}, &Point::time));
    const double power =
        is_power_ ? last.power : (last.energy - before.energy) / (last.time - before.time);
    if (is_too_much_to_extrapolate(last.time, end(), power)) {
      throw InputError(last_row_, shortfall,
                       "more energy than the threshold would have to be made up for the rest");
    }
    warn(last_row_, shortfall + "; its last power is taken to go on");
    points_.push_back({end(), last.energy + power * (end() - last.time), power});
  }

  [[nodiscard]] Reading reading_at(double time) const {
    const auto after = std::ranges::upper_bound(points_, time, {}, &Point::time);
    const Point& before = *std::prev(after);
    if (before.time == time || after == points_.end()) {
      return {before.energy, before.energy, before.energy};
    }
    const double share = (time - before.time) / (after->time - before.time);
    const double energy =
        is_power_ ? before.energy + power_between(before, *after, share) * (time - before.time)
                  : std::lerp(before.energy, after->energy, share);
    return {energy, before.energy, after->energy};
  }

  const SignalTable& table_;
  const LineIndex& lines_;
  const SignalTest& test_;
  const RecordingOptions& options_;
  std::vector<Diagnostic>& warnings_;
  Measured measured_;
  bool is_power_;
  ElapsedTime elapsed_;
  double time_scale_ = 1;
  double value_scale_ = 1;
  std::vector<Point> points_;
  std::vector<double> row_times_;  ///< including the rows that have no value
  bool is_missing_ = false;        ///< whether the latest row has no value
  Span first_left_out_;
  Span first_row_;
  Span last_row_;
};

}  // namespace

RecordingFile::RecordingFile(const Source& source, const RecordingOptions& options,
                             std::vector<Diagnostic>& warnings)
    : table_(source, warnings, options.time_column), lines_(source), options_(options) {
  const std::optional<std::size_t> test_column = test_column_of(table_);
  if (!test_column) {
    return;
  }
  has_test_column_ = true;
  table_.for_each_row([&](const Row& row) {
    const std::string name = row.at(*test_column).text;
    rows_by_test_[name].push_back(row.span.begin);
    if (const std::string stem = std::filesystem::path(name).stem().string(); stem != name) {
      rows_by_test_[stem].push_back(row.span.begin);
    }
  });
}

Recorded RecordingFile::read(const SignalTest& test, std::vector<Diagnostic>& warnings) const {
  Recording recording(table_, lines_, test, options_, warnings);
  if (!has_test_column_) {
    table_.for_each_row([&](const Row& row) { recording.take(row); });
  } else if (const auto rows = rows_by_test_.find(test.name); rows != rows_by_test_.end()) {
    for (const std::uint32_t offset : rows->second) {
      recording.take(table_.row_at(offset));
    }
  }
  return recording.readings();
}

}  // namespace sosie::energy
