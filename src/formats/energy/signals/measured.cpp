// Chooses the columns of a recording that hold the measurement. The user's choice comes first, then
// a column of energy or power, and then a voltage times a current. If several columns fit, or the
// only one is doubtful, the error names the option that settles it.

#include "formats/energy/signals/measured.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using Quantity = Heading::Quantity;
using ColumnList = std::vector<std::size_t>;

ColumnList columns_of(const SignalTable& table, std::initializer_list<Quantity> quantities) {
  ColumnList columns;
  for (std::size_t column = 0; column < table.headings().size(); ++column) {
    const Heading& heading = table.headings()[column];
    if (std::ranges::count(quantities, heading.quantity()) > 0 &&
        !heading.text.starts_with("input ") && role_of(heading) != Role::threshold) {
      columns.push_back(column);
    }
  }
  return columns;
}

std::size_t column_headed(const SignalTable& table, const std::string& text) {
  const ColumnList columns = columns_headed(table.headings(), text);
  if (columns.size() != 1) {
    std::vector<std::string> known;
    std::ranges::transform(table.headings(), std::back_inserter(known), &Heading::text);
    throw InputError(table.header_span(),
                     fmt::format("there is {} column headed `{}`",
                                 columns.empty() ? "no" : "more than one", text),
                     "it has " + first_few(known));
  }
  return columns.front();
}

/// The columns whose headings are clear, or all of them if none is.
ColumnList clearest_of(const SignalTable& table, const ColumnList& columns) {
  ColumnList clear;
  std::ranges::copy_if(columns, std::back_inserter(clear),
                       [&](std::size_t column) { return table.headings()[column].is_clear(); });
  return clear.empty() ? columns : clear;
}

std::string_view wanted_of(Quantity quantity) {
  switch (quantity) {
    case Quantity::energy:
      return "the energy drawn so far";
    case Quantity::power:
      return "the power drawn";
    case Quantity::voltage:
      return "the voltage of the supply";
    default:
      return "the current drawn";
  }
}

std::size_t only_one_of(const SignalTable& table, const ColumnList& columns, std::string_view what,
                        std::string_view option) {
  const Heading& first = table.headings()[columns.front()];
  if (columns.size() > 1) {
    throw InputError(table.headings()[columns[1]].span,
                     fmt::format("both this and `{}` may be {}", first.text, what),
                     fmt::format("choose one with {}", option));
  }
  if (const std::string qualifier = first.qualifier(); !qualifier.empty()) {
    throw InputError(
        first.span,
        fmt::format("`{}` may not be {}, since it says `{}`", first.text,
                    wanted_of(first.quantity()), qualifier),
        fmt::format("if it is, give {} {}; if not, {}", option, shell_word(first.text),
                    first.quantity() == Quantity::voltage ? "give that as in --voltage 12"
                                                          : "add a column that is"));
  }
  if (!first.is_clear()) {
    throw InputError(
        first.span, fmt::format("it is unclear whether `{}` is {}", first.text, what),
        fmt::format("if it is, give it a unit, or give {} {}", option, shell_word(first.text)));
  }
  return columns.front();
}

/// The column of energy or power. Empty if a voltage and a current are the better choice, or if
/// there is nothing else.
std::optional<std::size_t> energy_or_power_in(const SignalTable& table) {
  const std::vector<Heading>& headings = table.headings();
  const ColumnList columns =
      clearest_of(table, columns_of(table, {Quantity::energy, Quantity::power}));
  if (columns.empty() ||
      (!headings[columns.front()].is_clear() && !columns_of(table, {Quantity::current}).empty())) {
    return std::nullopt;
  }
  // A meter's own sum is better than one from its samples.
  ColumnList energies = columns;
  std::erase_if(energies,
                [&](std::size_t at) { return headings[at].quantity() != Quantity::energy; });
  if (energies.size() == 1 && lower_case(headings[energies.front()].name) == "energy" &&
      headings[energies.front()].is_clear()) {
    return energies.front();
  }
  return only_one_of(table, columns, "what was measured", "--column");
}

/// The volts in a text such as `12`, `12 V` or `3300mV`. Empty for any other, which is a heading.
std::optional<double> volts_given(const std::string& text) {
  const auto [number, unit] = table::amount_of(text);
  const std::optional<double> value = parse_real(number);
  const std::optional<double> size = unit.empty() ? 1 : volts_in(unit);
  return value && size ? std::optional(*value * *size) : std::nullopt;
}

}  // namespace

Measured::Measured(const SignalTable& table, const RecordingOptions& options) : table_(table) {
  std::optional<std::size_t> column;
  if (options.column) {
    column = column_headed(table, *options.column);
  } else if (!options.voltage && !options.current) {
    column = energy_or_power_in(table);
  }
  if (!column) {
    choose_factors(options);
    return;
  }
  column_ = *column;
  quantity_ = heading().quantity();
  if (quantity_ != Quantity::energy && quantity_ != Quantity::power) {
    throw InputError(heading().span, fmt::format("`{}` is no energy or power", heading().text),
                     "give it a unit, as in `[mJ]` or `[W]`; --voltage and --current name those");
  }
}

void Measured::choose_factors(const RecordingOptions& options) {
  const ColumnList currents = clearest_of(table_, columns_of(table_, {Quantity::current}));
  const ColumnList voltages = clearest_of(table_, columns_of(table_, {Quantity::voltage}));
  if (!options.current && currents.empty()) {
    throw InputError(table_.header_span(),
                     "there is no column of energy or power, nor of a current",
                     "head one as in `energy [mJ]` or `power [W]`, or two as in `voltage [V]` and "
                     "`current [mA]`");
  }
  column_ = options.current ? column_headed(table_, *options.current)
                            : only_one_of(table_, currents, "the current", "--current");
  if (!options.voltage && voltages.empty()) {
    throw InputError(heading().span, "this current has no voltage beside it",
                     "give a fixed one as in --voltage 12, or name its column with --voltage");
  }
  if (!options.voltage) {
    voltage_column_ = only_one_of(table_, voltages, "the voltage", "--voltage");
  } else if (const std::optional<double> volts = volts_given(*options.voltage)) {
    fixed_volts_ = *volts;
  } else {
    voltage_column_ = column_headed(table_, *options.voltage);
  }
}

std::optional<double> Measured::scale_of(std::size_t column, Quantity quantity) const {
  Heading heading = table_.headings()[column];
  heading.known_quantity = quantity;
  return heading.scale();
}

std::optional<double> Measured::scale() const {
  const std::optional<double> size = scale_of(column_, quantity_);
  if (quantity_ != Quantity::current) {
    return size;
  }
  return size.value_or(1) * (voltage_column_
                                 ? scale_of(*voltage_column_, Quantity::voltage).value_or(1)
                                 : fixed_volts_);
}

std::string Measured::describe(const std::string& usual_unit) const {
  if (quantity_ != Quantity::current) {
    return with_assumed_unit(heading(), usual_unit);
  }
  return fmt::format("{} times {}",
                     voltage_column_ ? with_assumed_unit(table_.headings()[*voltage_column_], "V")
                                     : fmt::format("{} V", fixed_volts_),
                     with_assumed_unit(heading(), "A"));
}

std::optional<double> Measured::in(const table::Row& row) const {
  if (table::is_missing(row.at(column_).text) ||
      (voltage_column_ && table::is_missing(row.at(*voltage_column_).text))) {
    return std::nullopt;
  }
  return table_.amount_in(row, column_) *
         (voltage_column_ ? table_.amount_in(row, *voltage_column_) : 1);
}

std::string with_assumed_unit(const Heading& heading, const std::string& unit) {
  return fmt::format("`{}`{}", heading.text,
                     heading.unit.empty() && !unit.empty() ? ", taken to be in " + unit + "," : "");
}

}  // namespace sosie::energy
