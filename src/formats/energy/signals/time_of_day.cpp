// Reads times of day, and turns them into elapsed time by adding up the steps from row to row. A
// date is used only to tell whether midnight has passed, so the order of its day and month need not
// be known.

#include "formats/energy/signals/time_of_day.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <sstream>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

constexpr std::int64_t one_second = 1'000'000'000;
constexpr std::int64_t one_minute = 60 * one_second;
constexpr std::int64_t one_hour = 60 * one_minute;
constexpr std::int64_t one_day = 24 * one_hour;

/// The nanoseconds since midnight in a text such as `14:03:22.005`, or `03:22.5`.
std::optional<std::int64_t> nanoseconds_on(std::string_view clock) {
  std::vector<std::string> fields = split(replace_all(clock, ',', "."), ':');
  if (fields.size() == 2 && fields[1].find('.') != std::string::npos) {
    fields.insert(fields.begin(), "0");
  }
  if (fields.size() != 3) {
    return std::nullopt;
  }
  const std::int64_t hours = parse_integer(fields[0]).value_or(-1);
  const std::int64_t minutes = parse_integer(fields[1]).value_or(-1);
  const double seconds = parse_real(fields[2]).value_or(-1);
  if (hours < 0 || hours > 24 || minutes < 0 || minutes > 59 || seconds < 0 || seconds >= 60) {
    return std::nullopt;
  }
  return hours * one_hour + minutes * one_minute + std::llround(seconds * one_second);
}

/// What is to be added for `PM`, or for a zone such as `+01:00`. Empty if it is neither.
std::optional<std::int64_t> shift_for(const std::string& suffix, std::int64_t clock) {
  if (suffix.empty() || suffix == "z" || suffix == "utc") {
    return 0;
  }
  if (suffix == "am" || suffix == "pm") {
    return (suffix == "pm" ? one_day / 2 : 0) - (clock >= one_day / 2 ? one_day / 2 : 0);
  }
  const std::string digits = replace_all(suffix, ':', "");
  const std::optional<std::int64_t> offset =
      parse_integer(digits.size() == 3 ? digits + "00" : digits);
  if (!offset || std::abs(*offset) > 2400 || (suffix[0] != '+' && suffix[0] != '-')) {
    return std::nullopt;
  }
  return -(*offset / 100 * one_hour + *offset % 100 * one_minute);
}

/// The date read as year, month and day; as day, month and year; and as month, day and year.
std::array<std::chrono::year_month_day, 3> readings_of(std::string date) {
  std::ranges::replace_if(date, [](char letter) { return letter < '0' || letter > '9'; }, ' ');
  std::istringstream numbers(date);
  unsigned first = 0;
  unsigned second = 0;
  unsigned third = 0;
  numbers >> first >> second >> third;
  const auto reading = [](unsigned year, unsigned month, unsigned day) {
    // Larger numbers would wrap round.
    constexpr unsigned most = 99;
    return std::chrono::year(static_cast<int>(year)) / std::chrono::month(std::min(month, most)) /
           std::chrono::day(std::min(day, most));
  };
  return {reading(first, second, third), reading(third, second, first),
          reading(third, first, second)};
}

/// Whether `later` is the day after `earlier` in some order of day, month and year. Dates that are
/// not written in numbers cannot be checked, and are accepted.
bool may_be_next_day(const std::string& earlier, const std::string& later) {
  const std::array from = readings_of(earlier);
  const std::array to = readings_of(later);
  bool is_read = false;
  for (std::size_t at = 0; at < from.size(); ++at) {
    if (from.at(at).ok() && to.at(at).ok()) {
      is_read = true;
      if (std::chrono::sys_days(to.at(at)) - std::chrono::sys_days(from.at(at)) ==
          std::chrono::days(1)) {
        return true;
      }
    }
  }
  return !is_read;
}

/// Adds or subtracts a day where that brings a difference of times within twelve hours of 0.
std::int64_t within_half_a_day(std::int64_t difference) {
  if (difference > one_day / 2) {
    return difference - one_day;
  }
  return difference < -one_day / 2 ? difference + one_day : difference;
}

}  // namespace

std::optional<TimeOfDay> TimeOfDay::of(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == text.npos || colon == 0) {
    return std::nullopt;
  }
  const std::size_t begin = text.find_last_not_of("0123456789", colon - 1) + 1;
  const std::size_t end = std::min(text.find_first_not_of("0123456789:.,", colon), text.size());
  const std::string_view date = text.substr(0, begin);
  const bool is_date = date.empty() || ((date.ends_with(' ') || date.ends_with('T')) &&
                                        date.find_first_of("0123456789") != date.npos &&
                                        date.find_first_of(";\t|") == date.npos);
  const std::optional<std::int64_t> clock = nanoseconds_on(text.substr(begin, end - begin));
  const std::optional<std::int64_t> shift =
      clock ? shift_for(lower_case(trim(text.substr(end))), *clock) : std::nullopt;
  if (!is_date || !shift) {
    return std::nullopt;
  }
  return TimeOfDay{std::string(date), *clock + *shift};
}

double ElapsedTime::seconds_at(const table::Cell& cell) {
  const TimeOfDay time = TimeOfDay::of(cell.text).value();
  if (!last_ && start_) {
    elapsed_ = within_half_a_day(time.nanoseconds - start_->nanoseconds);
  } else if (!last_) {
    const bool is_of_stopwatch = time.date.empty() && time.nanoseconds < one_minute;
    elapsed_ = is_of_stopwatch ? time.nanoseconds : 0;
  } else {
    const std::int64_t step = time.nanoseconds - last_->nanoseconds;
    const bool is_new_date = time.date != last_->date;
    if (is_new_date && (step >= 0 || !may_be_next_day(last_->date, time.date))) {
      throw InputError(cell.span, "this is not within a day after the row above");
    }
    const bool passes_midnight = time.date.empty() ? step < -one_day / 2 : is_new_date;
    elapsed_ += step + (passes_midnight ? one_day : 0);
    // Two rows with the same time record a step in the signal, but three cannot.
    repeats_ = step == 0 ? repeats_ + 1 : 0;
    if (repeats_ > 1) {
      throw InputError(cell.span, "three rows have this time, so it is too coarse",
                       "save the times with more decimals");
    }
  }
  last_ = time;
  return static_cast<double>(elapsed_) / one_second;
}

}  // namespace sosie::energy
