#pragma once

#include "formats/parameters/settings.hpp"
#include "support/error.hpp"

namespace sosie {

/// A test of a model: values for some of its constants and attributes.
struct ParameterTest {
  struct Cell {
    Span heading;
    Span value;
  };

  std::string name;
  Settings settings = {};
  /// Where the first settings are written. The others come from `--set`.
  std::vector<Cell> cells = {};
  Span row = {};

  /// Points an error that these values have caused to their place in the table.
  [[nodiscard]] InputError placed(const InputError& error) const;
  /// Points an error that this one setting has caused to its place in the table.
  [[nodiscard]] InputError placed_at(std::size_t setting, const InputError& error) const;
};

/// Gives a test for each row of these CSV files, or folders of them. Without any, it gives one test
/// that has only the `common` settings. Throws `InputError`.
std::vector<ParameterTest> read_parameter_tests(const std::vector<std::string>& paths,
                                                const Settings& common, const Source& model,
                                                Sources& sources);

}  // namespace sosie
