#pragma once

#include "formats/energy/signals/recording.hpp"
#include "formats/energy/signals/table.hpp"

namespace sosie::energy {

/// What a recording has measured: an energy, a power, or a voltage and a current.
class Measured {
 public:
  /// Throws `InputError` if no column fits, or if it is unclear which.
  Measured(const SignalTable& table, const RecordingOptions& options);

  /// The heading of the measured column. Of a voltage and a current, it is the current's.
  [[nodiscard]] const Heading& heading() const { return table_.headings()[column_]; }
  [[nodiscard]] bool is_power() const { return quantity_ != Heading::Quantity::energy; }
  /// The size of its unit in joules or watts; empty if it has none.
  [[nodiscard]] std::optional<double> scale() const;
  /// Names its columns for a message, with `usual_unit` for an energy or a power that has none.
  [[nodiscard]] std::string describe(const std::string& usual_unit) const;

  /// The measured value in a row. Empty if the row has none.
  [[nodiscard]] std::optional<double> in(const table::Row& row) const;

 private:
  void choose_factors(const RecordingOptions& options);
  [[nodiscard]] std::optional<double> scale_of(std::size_t column,
                                               Heading::Quantity quantity) const;

  const SignalTable& table_;
  std::size_t column_ = 0;
  Heading::Quantity quantity_ = Heading::Quantity::current;
  std::optional<std::size_t> voltage_column_;
  double fixed_volts_ = 1;
};

/// A text such as "`time`, taken to be in ms,".
std::string with_assumed_unit(const Heading& heading, const std::string& unit);

}  // namespace sosie::energy
