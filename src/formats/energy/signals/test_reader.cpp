// Reads tests from tables. Each column gets its role from its heading. A row in which an input
// differs from the row above is a change, and a row with an energy is a sample. Times and energies
// are converted to the units of the architecture.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/energy/signals/table.hpp"
#include "formats/energy/signals/test_file.hpp"
#include "formats/table/values.hpp"
#include "formats/table/workbooks.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using table::Cell;
using table::Row;

class TestReader {
 public:
  TestReader(const Source& source, const Architecture* architecture,
             std::vector<Diagnostic>& warnings)
      : table_(source, warnings),
        architecture_(architecture),
        warnings_(warnings),
        input_columns_(inputs().size()) {}

  SignalTest read(const std::string& name) {
    made_.name = name;
    for (std::size_t column = 0; column < table_.headings().size(); ++column) {
      if (column != table_.time_column() && !table_.holds_units(column)) {
        assign(column);
      }
    }
    require_inputs();
    choose_units();
    table_.for_each_row([&](const Row& row) { take(row); });
    complete_moments();
    return std::move(made_);
  }

 private:
  [[nodiscard]] const std::vector<Input>& inputs() const {
    static const std::vector<Input> none;
    return architecture_ != nullptr ? architecture_->inputs : none;
  }

  void claim(std::optional<std::size_t>& role, std::size_t column) const {
    if (role) {
      throw InputError(
          table_.headings()[column].span,
          fmt::format("the column `{}` already gives this", table_.headings()[*role].text));
    }
    role = column;
  }

  /// A unit in brackets may follow the name.
  static std::string name_in(const Heading& heading) {
    return std::string(trim(heading.text.substr(0, heading.text.find_first_of("(["))));
  }

  void assign(std::size_t column) {
    const Heading& heading = table_.headings()[column];
    const Role role = role_of(heading);
    if (role == Role::energy) {
      claim(energy_column_, column);
    } else if (role == Role::threshold) {
      claim(limit_column_, column);
    } else if (role == Role::format) {
      claim(format_column_, column);
    } else if (role == Role::input && architecture_ != nullptr) {
      assign_input(heading, column);
    }
  }

  void assign_input(const Heading& heading, std::size_t column) {
    const std::vector<std::string> known = input_headings(*architecture_);
    auto found = std::ranges::find(known, name_in(heading));
    if (found == known.end() &&
        std::ranges::count(architecture_->idle_inputs, name_in(heading), &Input::name) > 0) {
      return;
    }
    if (found == known.end() &&
        std::ranges::count(known, lower_case(name_in(heading)), lower_case) == 1) {
      found = std::ranges::find(known, lower_case(name_in(heading)), lower_case);
    }
    if (found == known.end()) {
      const std::string hint = suggest(heading.text, known);
      throw InputError(heading.span,
                       fmt::format("`{}` has no input `{}`", architecture_->name, heading.text),
                       hint.empty() && !known.empty() ? "it has " + first_few(known) : hint);
    }
    claim(input_columns_[static_cast<std::size_t>(found - known.begin())], column);
  }

  void require_inputs() {
    for (std::size_t at = 0; at < inputs().size(); ++at) {
      if (!input_columns_[at] && inputs()[at].low != inputs()[at].high) {
        throw InputError(table_.header_span(), fmt::format("there is no column `{}`",
                                                           input_headings(*architecture_)[at]));
      }
    }
  }

  /// Numbers without a unit are in the model's.
  void choose_units() {
    const Heading& time = table_.headings()[table_.time_column()];
    made_.time_unit = architecture_ != nullptr ? architecture_->time_unit : time.unit;
    if (const std::optional<double> seconds = time.scale()) {
      time_scale_ = *seconds / seconds_in(made_.time_unit).value_or(*seconds);
    }
    made_.energy_unit = architecture_ != nullptr ? architecture_->testing.energy_unit : "";
    energy_scale_ = energy_column_ ? scale_under(*energy_column_).value_or(1) : 1;
    limit_scale_ = limit_column_ ? scale_under(*limit_column_).value_or(energy_scale_) : 1;
  }

  /// The factor that converts a column of energies to the test's unit. Empty if it has no unit.
  std::optional<double> scale_under(std::size_t column) {
    const Heading& heading = table_.headings()[column];
    if (heading.unit.empty()) {
      return std::nullopt;
    }
    const std::optional<double> joules = joules_in(heading.unit);
    if (!joules) {
      throw InputError(heading.span, fmt::format("`{}` is no unit of energy", heading.unit));
    }
    made_.energy_unit = made_.energy_unit.empty() ? heading.unit : made_.energy_unit;
    return *joules / joules_in(made_.energy_unit).value_or(*joules);
  }

  [[nodiscard]] Time time_of_row(const Row& row) const {
    const Cell cell = row.at(table_.time_column());
    const double units = table_.amount_in(row, cell.column) * time_scale_;
    const Time time = units == 0 ? 0 : time_of(units, cell.span);
    if (time < last_time_) {
      throw InputError(cell.span, "this time is before that of the row above");
    }
    if (time > 0 && made_.stimulus.values.empty() && !inputs().empty()) {
      throw InputError(cell.span, "the first row must give the inputs at time 0");
    }
    return time;
  }

  void take(const Row& row) {
    if (const Cell format = format_column_ ? row.at(*format_column_) : Cell{};
        !table::is_missing(format.text) && table_.number_in(format) != test_format) {
      throw InputError(format.span,
                       fmt::format("this version of Sosie reads the format {}", test_format));
    }
    last_time_ = time_of_row(row);
    take_inputs(row);
    if (energy_column_ && !table::is_missing(row.at(*energy_column_).text)) {
      take_sample(row, row.at(*energy_column_));
    }
  }

  [[nodiscard]] std::int64_t value_in(const Cell& cell, const Input& input) const {
    const double value = table_.number_in(cell);
    if (value != std::floor(value) || value < static_cast<double>(input.low) ||
        value > static_cast<double>(input.high)) {
      throw InputError(cell.span, fmt::format("`{}` must be a whole number from {} to {}",
                                              input.name, input.low, input.high));
    }
    return static_cast<std::int64_t>(value);
  }

  /// An empty cell keeps the value above it. Of two rows with one time, the second counts.
  void take_inputs(const Row& row) {
    InputValues& all = made_.stimulus.values;
    std::vector<Time>& changes = made_.stimulus.moments.changes;
    std::vector<std::int64_t> values;
    for (std::size_t at = 0; at < inputs().size(); ++at) {
      const std::optional<std::size_t> column = input_columns_[at];
      if (!column) {
        values.push_back(inputs()[at].low);
      } else if (table::is_missing(row.at(*column).text) && !all.empty()) {
        values.push_back(all.back()[at]);
      } else {
        values.push_back(value_in(row.at(*column), inputs()[at]));
      }
    }
    if (!all.empty() && changes.back() == last_time_) {
      all.back() = values;
    } else if (all.empty() || all.back() != values) {
      changes.push_back(all.empty() ? 0 : last_time_);
      all.push_back(values);
    }
  }

  void take_sample(const Row& row, const Cell& energy) {
    std::vector<Time>& samples = made_.stimulus.moments.samples;
    if (samples.empty() || samples.back() != last_time_) {
      samples.push_back(last_time_);
    }
    made_.expected.resize(samples.size());
    made_.expected.back() = table_.amount_in(row, energy.column) * energy_scale_;
    made_.places.resize(samples.size());
    made_.places.back() = energy.span;
    if (!limit_column_) {
      return;
    }
    const Cell limit = row.at(*limit_column_);
    const double amount = table::is_missing(limit.text) && !made_.limits.empty()
                              ? made_.limits.back()
                              : table_.amount_in(row, limit.column) * limit_scale_;
    if (amount < 0) {
      throw InputError(limit.span, "a threshold must be 0 or more");
    }
    made_.limits.resize(samples.size());
    made_.limits.back() = amount;
  }

  void complete_moments() {
    Stimulus& stimulus = made_.stimulus;
    std::vector<Time>& samples = stimulus.moments.samples;
    if (samples.empty() && architecture_ != nullptr) {
      samples = architecture_->testing.samples;
    }
    if (samples.empty() || samples.back() == 0) {
      throw InputError(table_.header_span(), "no row after time 0 has a value under `energy`",
                       "`sosie generate --tests` adds it, at the `samples` of the side file");
    }
    if (stimulus.moments.changes.back() > samples.back()) {
      warnings_.push_back(located(
          table_.header_span(),
          fmt::format("the test ends with its last sample, at {}, so later inputs are passed over",
                      decimal_of(samples.back()))));
    }
    if (architecture_ != nullptr) {
      align_to_holds(moments_of(*architecture_, samples).changes);
    }
  }

  /// Adds a change at each multiple of the hold time. Tests with the same samples then share a
  /// timetable, unless one changes its inputs at another time.
  void align_to_holds(const std::vector<Time>& holds) {
    const Stimulus given = made_.stimulus;
    const std::vector<Time>& changes = given.moments.changes;
    std::vector<Time>& times = made_.stimulus.moments.changes;
    times.clear();
    std::ranges::set_union(changes, holds, std::back_inserter(times));
    std::erase_if(times, [&](Time time) { return time >= given.moments.samples.back(); });
    made_.stimulus.values.clear();
    for (const Time time : times) {
      const auto change = std::ranges::upper_bound(changes, time) - changes.begin() - 1;
      made_.stimulus.values.push_back(given.values[static_cast<std::size_t>(change)]);
    }
  }

  SignalTable table_;
  const Architecture* architecture_;
  std::vector<Diagnostic>& warnings_;
  std::vector<std::optional<std::size_t>> input_columns_;
  std::optional<std::size_t> energy_column_;
  std::optional<std::size_t> limit_column_;
  std::optional<std::size_t> format_column_;
  double time_scale_ = 1;
  double energy_scale_ = 1;
  double limit_scale_ = 1;
  Time last_time_ = 0;
  SignalTest made_;
};

}  // namespace

std::vector<SignalTest> read_tests(const std::vector<std::string>& paths,
                                   const Architecture* architecture, Sources& sources,
                                   std::vector<Diagnostic>& warnings) {
  const std::vector<std::string> files = table::tables_in(paths);
  const std::vector<std::string> names = short_names(files);
  std::vector<SignalTest> tests;
  tests.reserve(files.size());
  for (std::size_t at = 0; at < files.size(); ++at) {
    tests.push_back(
        TestReader(table::load(files[at], sources), architecture, warnings).read(names[at]));
  }
  return tests;
}

}  // namespace sosie::energy
