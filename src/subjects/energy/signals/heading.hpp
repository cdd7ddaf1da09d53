#pragma once

#include <optional>

#include "formats/table/rows.hpp"

namespace sosie::energy {

/// Such as `Time (ms)`, `P [W]`, `t/s` or `energy_mJ`.
struct Heading {
  enum class Quantity : std::uint8_t { time, energy, power, voltage, current, other };

  std::string text;
  Span span;
  std::string name = {};  ///< without the unit
  std::string unit = {};
  /// Where the table or the user tells it, and not the heading.
  std::optional<Quantity> known_quantity = {};

  static Heading of(const table::Cell& cell);

  /// By its unit, or else by its name.
  [[nodiscard]] Quantity quantity() const;
  /// Whether a unit or the whole of its name says its quantity. `power mode` only mentions one.
  [[nodiscard]] bool is_clear() const;
  /// A word such as `shunt` or `remaining`, with which it may be another amount than the one that
  /// the device draws. Empty if it has none.
  [[nodiscard]] std::string qualifier() const;
  /// Whether it is such as `unit` or `time unit`.
  [[nodiscard]] bool names_units() const;
  /// Its unit in seconds, joules, watts, volts or amperes; empty if it has none. Throws
  /// `InputError` if that does not fit its quantity.
  [[nodiscard]] std::optional<double> scale() const;
};

Heading::Quantity quantity_of_unit(std::string_view unit);

/// Those with this text, or else those with this name.
std::vector<std::size_t> columns_headed(const std::vector<Heading>& headings,
                                        const std::string& text);

}  // namespace sosie::energy
