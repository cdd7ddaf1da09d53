#pragma once

#include "formats/energy/signals/test_columns.hpp"
#include "formats/energy/stimulus.hpp"
#include "subjects/energy/replay.hpp"
#include "support/diagnostic.hpp"
#include "support/stored_checksum.hpp"

namespace sosie::energy {

constexpr int test_format = 1;

/// Input signals, and the energy that they should cause.
struct SignalTest {
  enum class Origin : std::uint8_t { given, random, solver };

  std::string name;
  Stimulus stimulus;
  Origin origin = Origin::given;
  std::string time_unit = {};
  std::string energy_unit = {};
  /// Each of these has a value for each sample, or none at all.
  std::vector<double> expected = {};
  std::vector<double> limits = {};
  std::vector<Span> places = {};
};

/// Reads CSV files and folders of them, in the units of `architecture` and with its inputs. If that
/// is null, inputs are not read. Throws `InputError`.
std::vector<SignalTest> read_tests(const std::vector<std::string>& paths,
                                   const Architecture* architecture, Sources& sources,
                                   std::vector<Diagnostic>& warnings);

/// A row for each change and each sample: the time, each input, and the energy if it is expected.
std::vector<std::vector<std::string>> rows_of(const SignalTest& test);

/// The text of a test file, with a checksum. The test must have its expected energy and its limits.
std::string csv_of(const SignalTest& test, const Architecture& architecture);
/// Reads the checksum that `csv_of` has put into a file. Empty if the file has none.
std::optional<StoredChecksum> checksum_in(const std::string& path);

}  // namespace sosie::energy
