#pragma once

#include <map>

#include "formats/energy/signals/table.hpp"
#include "formats/energy/signals/test_file.hpp"
#include "formats/energy/signals/time_of_day.hpp"
#include "support/diagnostic.hpp"

namespace sosie::energy {

struct RecordingOptions {
  /// The heading of the energy or power, where there are several.
  std::optional<std::string> column = {};
  /// The headings of the times, and of the factors of a power. A voltage may also be a number.
  std::optional<std::string> time_column = {};
  std::optional<std::string> voltage = {};
  std::optional<std::string> current = {};
  /// Whether a power lasts until the next row, rather than moving steadily to that row's.
  bool holds_power = false;
  /// The time in the recording at which the test begins.
  double start = 0;
  std::optional<TimeOfDay> start_of_day = {};
};

/// The energy that a bench has measured by one sample of a test.
struct Reading {
  double energy = 0;
  /// The energy at the rows just before and just after the sample.
  double before = 0;
  double after = 0;
};

struct Recorded {
  /// One for each sample, in the test's units.
  std::vector<Reading> readings;
  /// Which columns it has taken, and any unit that it had to assume.
  std::string note;
};

/// A CSV file with energy, power, or voltage and current over time.
class RecordingFile {
 public:
  /// The source and the options must outlive it. Throws `InputError`.
  RecordingFile(const Source& source, const RecordingOptions& options,
                std::vector<Diagnostic>& warnings);

  /// Whether it has a column `test`.
  [[nodiscard]] bool has_several_tests() const { return has_test_column_; }

  /// Of a file with a column `test`, it takes the rows that name this one, which must have its
  /// expected energy and its limits. Throws `InputError`.
  [[nodiscard]] Recorded read(const SignalTest& test, std::vector<Diagnostic>& warnings) const;

 private:
  SignalTable table_;
  LineIndex lines_;
  const RecordingOptions& options_;
  bool has_test_column_ = false;
  /// The offsets of the rows that name each test, as it is or as a file.
  std::map<std::string, std::vector<std::uint32_t>> rows_by_test_;
};

}  // namespace sosie::energy
