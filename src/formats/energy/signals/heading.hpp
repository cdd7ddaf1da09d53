#pragma once

#include <optional>

#include "formats/table/rows.hpp"

namespace sosie::energy {

/// The heading of a column, such as `Time (ms)`, `P [W]`, `t/s` or `energy_mJ`.
struct Heading {
  enum class Quantity : std::uint8_t { time, energy, power, voltage, current, other };

  std::string text;
  Span span;
  std::string name = {};  ///< without the unit
  std::string unit = {};
  /// Set if the cells or the user decide the quantity. It overrides the text.
  std::optional<Quantity> known_quantity = {};

  static Heading of(const table::Cell& cell);

  /// The quantity that its unit implies, or else its name.
  [[nodiscard]] Quantity quantity() const;
  /// Whether a unit or the whole of its name says its quantity. `power mode` only mentions one.
  [[nodiscard]] bool is_clear() const;
  /// A word in it such as `shunt` or `remaining`, which suggests that the column is not what the
  /// device draws. Empty if it has none.
  [[nodiscard]] std::string qualifier() const;
  /// Whether it heads a column of units, as `unit` and `time unit` do.
  [[nodiscard]] bool names_units() const;
  /// Its unit in seconds, joules, watts, volts or amperes; empty if it has none. Throws
  /// `InputError` if that does not fit its quantity.
  [[nodiscard]] std::optional<double> scale() const;
};

Heading::Quantity quantity_of_unit(std::string_view unit);

/// The columns whose whole heading is this text, or else those whose name is.
std::vector<std::size_t> columns_headed(const std::vector<Heading>& headings,
                                        const std::string& text);

}  // namespace sosie::energy
